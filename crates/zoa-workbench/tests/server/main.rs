//! The server, over a real socket. What a designer does in a browser is tested with the command.

mod faults;
mod forms;
mod game;
mod inspector;
mod pages;
mod sentences;
mod trees;

use std::error::Error;
use std::{fs, thread};

use ureq::Agent;
use zoa_workbench::Workbench;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// A workbench over the folder `pack`, which has one file.
struct Served {
    folder: tempfile::TempDir,
    origin: String,
    agent: Agent,
}

impl Served {
    fn new(text: &str) -> Outcome<Self> {
        let folder = tempfile::tempdir()?;
        fs::create_dir(folder.path().join("pack"))?;
        fs::write(folder.path().join("pack/a.toml"), text)?;
        let workbench = Workbench::bind(folder.path().join("pack"), 0)?;
        assert!(workbench.address().ip().is_loopback());
        let origin = format!("http://{}", workbench.address());
        thread::spawn(|| workbench.serve());
        Ok(Self {
            folder,
            origin,
            agent: Agent::config_builder().http_status_as_error(false).proxy(None).build().into(),
        })
    }

    fn write(&self, name: &str, text: &str) -> Outcome {
        Ok(fs::write(self.folder.path().join("pack").join(name), text)?)
    }

    fn read(&self, name: &str) -> Outcome<String> {
        Ok(fs::read_to_string(self.folder.path().join("pack").join(name))?)
    }

    fn get(&self, path: &str) -> Outcome<(u16, String)> {
        let mut answer = self.agent.get(format!("{}{path}", self.origin)).call()?;
        Ok((answer.status().as_u16(), answer.body_mut().read_to_string()?))
    }

    fn post(
        &self,
        path: &str,
        headers: &[(&str, &str)],
        fields: &[(&str, &str)],
    ) -> Outcome<(u16, String)> {
        let request = headers
            .iter()
            .fold(self.agent.post(format!("{}{path}", self.origin)), |request, (name, value)| {
                request.header(*name, *value)
            });
        let mut answer = request.send_form(fields.iter().copied())?;
        Ok((answer.status().as_u16(), answer.body_mut().read_to_string()?))
    }

    /// Opens a form, and saves it with these fields.
    fn save(&self, address: &str, fields: &[(&str, &str)]) -> Outcome<(u16, String)> {
        let page = self.get(address)?.1;
        let path = address.split('?').next().unwrap_or_default();
        let usual = [("version", version(&page)?), ("do", "save")];
        self.post(path, &[], &[fields, &usual].concat())
    }

    /// The page that the first link which starts so leads to.
    fn follow(&self, page: &str, start: &str) -> Outcome<String> {
        Ok(self.get(&link(page, start)?)?.1)
    }

    /// The page, once the work behind it is over.
    fn finished(&self, path: &str) -> Outcome<String> {
        loop {
            let page = self.get(path)?.1;
            if !page.contains("data-pending") {
                return Ok(page);
            }
        }
    }

    /// Every page that links lead to from the overview, once for each id and set of parameters.
    fn crawl(&self) -> Outcome<Vec<(String, String)>> {
        let (mut paths, mut pages) = (vec!["/".to_owned()], Vec::new());
        let kind = |path: &str| {
            path.split(['?', '&'])
                .enumerate()
                .map(|(index, it)| if index < 2 { it } else { it.split('=').next().unwrap_or(it) })
                .collect::<std::collections::BTreeSet<_>>()
                .into_iter()
                .collect::<String>()
        };
        while let Some(path) = paths.get(pages.len()).cloned() {
            let (status, page) = self.get(&path)?;
            assert_eq!(status, 200, "{path}");
            for link in
                page.split("href=\"/").skip(1).filter_map(|rest| rest.split(['"', '#']).next())
            {
                let link = format!("/{}", link.replace("&amp;", "&"));
                if !link.starts_with("/assets")
                    && !paths.iter().any(|other| kind(other) == kind(&link))
                {
                    paths.push(link);
                }
            }
            pages.push((path, page));
        }
        Ok(pages)
    }
}

/// What a reader sees, with one space between its parts.
fn words(page: &str) -> String {
    let parts = page.split('<').filter_map(|part| Some(part.split_once('>')?.1));
    parts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_says(page: &str, text: &str) {
    assert!(words(page).contains(text), "no `{text}` in: {}", words(page));
}

/// The value of the first control of this name.
fn value<'a>(page: &'a str, name: &str) -> Outcome<&'a str> {
    let (_, rest) = page.split_once(&format!("name=\"{name}\" value=\"")).ok_or(name)?;
    Ok(rest.split('"').next().unwrap_or_default())
}

/// The first that starts so.
fn link(page: &str, start: &str) -> Outcome<String> {
    let mut links = page.split("href=\"").skip(1).filter_map(|rest| rest.split('"').next());
    let found = links
        .find_map(|link| Some(link.replace("&amp;", "&")).filter(|link| link.starts_with(start)));
    Ok(found.ok_or_else(|| format!("no link to {start} in: {}", words(page)))?)
}

fn version(page: &str) -> Outcome<&str> {
    value(page, "version")
}

const DASH: &str = "[abilities.dash]\ncooldown = 2\n";
const NEW: [(&str, &str); 2] = [("id", "blink"), ("do", "save")];

#[test]
fn a_foreign_host_or_origin_is_refused() -> Outcome {
    let served = Served::new(DASH)?;
    let port = served.origin.rsplit(':').next().ok_or("no port")?;
    let (host, lookalike) =
        (format!("game.example:{port}"), format!("{}.game.example", served.origin));
    for header in [
        ("Host", &*host),
        ("Host", "localhost.game.example"),
        ("Origin", "http://game.example"),
        ("Origin", "null"),
        ("Origin", &lookalike),
        ("Origin", "http://127.0.0.1"),
    ] {
        assert_eq!(served.post("/new/abilities", &[header], &NEW)?.0, 403, "{header:?}");
        assert_eq!(
            served.agent.get(&served.origin).header(header.0, header.1).call()?.status(),
            403
        );
    }
    assert_eq!(served.read("a.toml")?, DASH);
    assert_eq!(served.post("/new/abilities", &[("Origin", &served.origin)], &NEW)?.0, 200);
    assert_eq!(served.read("a.toml")?, format!("{DASH}\n[abilities.blink]\n"));
    Ok(())
}

#[test]
fn a_link_never_writes() -> Outcome {
    let served = Served::new(DASH)?;
    let page = served.get("/edit/abilities?id=dash")?.1;
    for path in [
        "/new/abilities?id=x",
        "/edit/abilities?id=dash&cooldown=9",
        "/delete/abilities?id=dash",
        "/duplicate/abilities?id=dash",
    ] {
        assert_eq!(served.get(&format!("{path}&do=save&version={}", version(&page)?))?.0, 200);
    }
    assert_eq!(served.read("a.toml")?, DASH);
    Ok(())
}

#[test]
fn a_request_past_the_limit_is_refused() -> Outcome {
    let served = Served::new(DASH)?;
    let answer =
        served.post("/new/abilities", &[], &[NEW[0], NEW[1], ("about", &"x".repeat(2 << 20))]);
    assert_eq!((answer?.0, served.read("a.toml")?.as_str()), (413, DASH));
    Ok(())
}

#[test]
fn an_id_such_as_a_path_stays_inside_the_pack() -> Outcome {
    let served = Served::new("")?;
    for id in ["../x", "/x", "..\\x", ".."] {
        let (status, page) = served.post("/new/abilities", &[], &[("id", id), NEW[1]])?;
        assert!(status == 200 && page.contains(&format!("<h1>{id}</h1>")), "{id}");
    }
    let count = |folder: &str| fs::read_dir(served.folder.path().join(folder)).map(Iterator::count);
    assert_eq!(
        (count("")?, count("pack")?, served.read("abilities.toml")?.matches('[').count()),
        (1, 2, 4)
    );
    assert_eq!(served.get("/edit/..%2F..?id=x")?.0, 404);
    Ok(())
}

#[test]
fn text_from_a_pack_stays_text_on_every_page_and_every_control_has_a_label() -> Outcome {
    let markup = |text: &str| text.replace('X', r#"'"><script>x</script>'"#);
    let served = Served::new(&markup(
        "stats.X = { base = 1, about = X }
         resources.health.max = 9
         conditions.X = { name = X, tags = [X], duration = 2, modifiers = [{ stat = X, flat = 1 }] }
         abilities.X = { name = X, cooldown = 1, applied_conditions = [X], input_action = X, values.X = 1 }
         loot.X.entries = [{ item = X, when = X }, { currency = X }, { nothing = true, weight = 0 }]
         tracks.X = { xp = [0, 1], points.X = 1 }
         trees.X = { currency = X, nodes.X = { name = X, about = X, grants = [X] } }
         attributes = { X = { type = 'text', about = X }, bare.type = 'int' }
         units.X = { attributes.X = X, attributes.bare = 1, abilities = [X], loot = X }",
    ))?;
    served.write("b.scenario.toml", &markup("content = ['.']\n[[scenario]]\nname = X\nactors.X.unit = X\nsteps = [{ use = X }, { at = 1, expect.stats.X = 7 }]"))?;
    while served.get("/")?.1.contains("data-poll") {}
    let pages = served.crawl()?;
    for (path, page) in &pages {
        assert_eq!((page.matches("<script").count(), page.contains("://")), (1, false), "{path}");
        for control in ["<input", "<select", "<textarea"]
            .iter()
            .flat_map(|tag| page.split(tag).skip(1))
            .filter_map(|rest| rest.split('>').next())
        {
            let id = control.split(" id=\"").nth(1).and_then(|rest| rest.split('"').next());
            let is_labelled = id.is_some_and(|id| page.contains(&format!(" for=\"{id}\"")))
                || ["\"hidden\"", "\"checkbox\"", "aria-label="]
                    .iter()
                    .any(|it| control.contains(it));
            assert!(is_labelled, "{path}: {control}");
        }
    }
    let shown = |start: &str, text: &str| {
        pages.iter().any(|(path, page)| path.starts_with(start) && page.contains(text))
    };
    for start in [
        "/abilities",
        "/conditions",
        "/units",
        "/loot",
        "/drops",
        "/progression",
        "/tree",
        "/inspector",
        "/edit/loot",
        "/delete/units",
    ] {
        assert!(shown(start, "&quot;&gt;&lt;script&gt;"), "{start}");
    }
    assert!(shown("/edit/units", "no tooltip") && shown("/", "0 passed, 1 failed"));
    Ok(())
}

#[test]
fn every_page_opens_on_an_empty_pack_and_on_one_with_errors() -> Outcome {
    assert!(Served::new("")?.crawl()?.len() > 20);
    let pages = Served::new("[abilities.dash]\ncooldown = -1\ncosts = 5\n[loot.l]\nentries = [1]\n[units.u]\nattributes = 2\n[trees.t.nodes.n]\n[stats\n")?.crawl()?;
    assert!(
        pages[0].1.contains("href=\"/edit/abilities?id=dash&amp;fault=0")
            && pages[0].1.contains("a.toml:9")
    );
    Ok(())
}

#[test]
fn an_outside_edit_shows_without_a_restart() -> Outcome {
    let served = Served::new(DASH)?;
    assert_eq!(served.get("/edit/abilities?id=blink")?.0, 404);
    served.write("b.toml", "[abilities.blink]")?;
    assert_eq!(served.get("/edit/abilities?id=blink")?.0, 200);
    Ok(())
}

#[test]
fn a_definition_that_changed_underneath_is_never_overwritten_or_deleted() -> Outcome {
    let served = Served::new(DASH)?;
    let (mut page, theirs) = (served.get("/edit/abilities?id=dash")?.1, DASH.replace('2', "5"));
    served.write("a.toml", &theirs)?;
    for path in ["/edit/abilities", "/edit/abilities", "/delete/abilities"] {
        let status;
        (status, page) = served.post(
            path,
            &[],
            &[("id", "dash"), ("version", version(&page)?), ("cooldown", "77"), NEW[1]],
        )?;
        assert_eq!((status, served.read("a.toml")?), (409, theirs.clone()));
        assert!(
            page.contains("cooldown = 5")
                && (path.contains("delete") || page.contains("value=\"77\""))
        );
    }
    Ok(())
}

#[test]
fn a_unit_from_a_sheet_is_read_only_and_sorts_with_the_others() -> Outcome {
    let served = Served::new("[[sheets]]\nfile = 'u.csv'\n[units.imp.attributes]\nhp = 20")?;
    served.write("u.csv", "name,hp\norc,100\nrat,3\nghost,")?;
    let page = served.get("/edit/units?id=rat")?.1;
    assert!(
        page.contains("row 3 of the sheet <code>u.csv</code>") && !page.contains("method=\"post\"")
    );
    let table = served.get("/units?sort=hp&order=falling")?.1;
    let order: Vec<_> =
        table.split("/edit/units?id=").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert_eq!(order, ["orc", "imp", "rat", "ghost"]);
    Ok(())
}

#[test]
fn a_save_in_the_pack_can_be_inspected_from_its_moment_on() -> Outcome {
    use zoa_world::{Spawn, Time, World};
    let text = "stats.might.base = 10\nconditions.rage = { duration = 5, modifiers = [{ stat = 'might', flat = 3 }] }";
    let served = Served::new(text)?;
    let mut world = World::new(zoa_content::Pack::from_strings([("a", text)])?.rules(), 0);
    world.spawn(&Spawn::new().with_condition("rage"), &mut Vec::new())?;
    world.advance(Time::from_secs(1), &mut Vec::new());
    served.write("camp.json", &world.save().to_json())?;
    assert!(served.get("/inspector?at=1.5")?.1.contains("condition rage, 2.5 s left"));
    assert!(!served.get("/inspector?at=4")?.1.contains("condition rage"));
    Ok(())
}

#[test]
fn a_form_outlasts_a_slip_in_its_file_that_is_then_mended() -> Outcome {
    let served = Served::new(DASH)?;
    let mut page = served.get("/edit/abilities?id=dash")?.1;
    for (text, expected) in [(DASH.replace(']', ""), 409), (DASH.into(), 200)] {
        served.write("a.toml", &text)?;
        let status;
        (status, page) = served.post(
            "/edit/abilities",
            &[],
            &[("id", "dash"), ("version", version(&page)?), ("cooldown", "7"), NEW[1]],
        )?;
        assert_eq!(status, expected);
    }
    assert_eq!(served.read("a.toml")?, DASH.replace('2', "7"));
    Ok(())
}

#[test]
fn deleting_first_shows_the_units_of_an_attribute_and_the_scenarios_of_a_tree() -> Outcome {
    let served = Served::new(
        "attributes.hp = { type = 'int', about = 'x' }\nunits.orc.attributes.hp = 1\ntrees.t = { currency = 'p', nodes.grit = {} }",
    )?;
    served.write("b.scenario.toml", "content = ['.']\n[[scenario]]\nsteps = [{ buy = 'Grit' }]")?;
    let page = served.get("/delete/attributes?id=hp")?.1;
    assert!(page.contains("Set by") && page.contains("leaves these warnings"));
    assert!(served.get("/delete/trees?id=t")?.1.contains("b.scenario.toml"));
    Ok(())
}

#[test]
fn a_build_comes_back_when_the_means_do() -> Outcome {
    let served = Served::new("trees.t = { currency = 'p', nodes.grit = {} }")?;
    let page = served.get("/tree?id=t&own=grit&points=0")?.1;
    assert!(page.contains("after 0 bought") && page.contains("name=\"own\" value=\"grit\""));
    Ok(())
}
