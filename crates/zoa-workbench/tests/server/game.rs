//! The page of a running game.

use ureq::Agent;
use zoa_content::Pack;
use zoa_workbench::{Inspector, Workbench};
use zoa_world::{ActorId, Spawn, World};

use super::{Outcome, assert_says};

struct Game {
    world: World,
    hero: ActorId,
    inspector: Inspector,
    agent: Agent,
}

impl Game {
    fn new() -> Outcome<Self> {
        let mut world =
            World::new(Pack::from_strings([("a", "stats.might.base = 10")])?.rules(), 0);
        let hero = world.spawn(&Spawn::new(), &mut Vec::new())?;
        let inspector = Workbench::without_pack(0)?.attach()?;
        let agent = Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        Ok(Self { world, hero, inspector, agent })
    }

    /// The actors that it changed.
    fn turn(&mut self) -> Vec<ActorId> {
        self.inspector.turn(&mut self.world, &mut Vec::new()).to_vec()
    }

    fn page(&self) -> Outcome<String> {
        let address = format!("{}?actor={}", self.inspector.url(), self.hero.0);
        Ok(self.agent.get(address).call()?.body_mut().read_to_string()?)
    }

    fn set_might(&self, header: (&str, &str)) -> Outcome<u16> {
        let request = self.agent.post(self.inspector.url()).header(header.0, header.1);
        let actor = self.hero.0.to_string();
        let fields = [("do", "set"), ("actor", &*actor), ("base.might", "25")];
        Ok(request.send_form(fields)?.status().as_u16())
    }
}

#[test]
fn a_base_that_the_page_sets_reaches_the_game_at_its_next_turn() -> Outcome {
    let mut game = Game::new()?;
    assert_eq!(game.set_might(("Accept", "*/*"))?, 200);
    assert_eq!(game.turn(), [game.hero]);
    assert_says(&game.page()?, "might 25");
    Ok(())
}

#[test]
fn neither_another_site_nor_a_link_can_set_a_base() -> Outcome {
    let mut game = Game::new()?;
    assert_eq!(game.set_might(("Origin", "http://game.example"))?, 403);
    assert_eq!(game.set_might(("Host", "game.example"))?, 403);
    let link = format!("{}?do=set&actor={}&base.might=25", game.inspector.url(), game.hero.0);
    assert_eq!(game.agent.get(link).call()?.status(), 200);
    assert_eq!(game.turn(), []);
    Ok(())
}

#[test]
fn it_listens_on_loopback_limits_a_request_and_shows_a_games_names_as_text() -> Outcome {
    let mut game = Game::new()?;
    let url = game.inspector.url();
    assert!(url.starts_with("http://127.0.0.1:"));
    let large = game.agent.post(&url).send_form([("who", "x".repeat(2 << 20))])?;
    assert_eq!(large.status(), 413);
    assert!(large.headers().contains_key("content-security-policy"));

    game.page()?;
    game.inspector.turn_with_names(&mut game.world, &mut Vec::new(), |_| Some("<b>".into()));
    assert_says(&game.page()?, "&lt;b&gt;");
    Ok(())
}

#[test]
fn a_turn_allocates_nothing_while_no_page_is_open() -> Outcome {
    let mut game = Game::new()?;
    let counted = allocation_counter::measure(|| assert_eq!(game.turn(), []));
    assert_eq!(counted.count_total, 0);
    Ok(())
}
