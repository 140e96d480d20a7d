//! Making a tree, and trying builds on it.

use super::{Outcome, Served, assert_says, link};

const CHAIN: &str = "[trees.t]
currency = 'embers'
[trees.t.nodes]
root = { name = 'First Spark', start = true }
stem = { requires = ['root'], about = 'It grows.' }
bloom = { requires = ['stem'], cost = 2 }
thorn = { excludes = ['root'] }
";

#[test]
fn a_new_tree_gets_nodes_and_one_of_them_a_requirement_by_rank() -> Outcome {
    let served = Served::new("")?;
    let tree = [("id", "t"), ("currency", "embers"), ("do", "save")];
    let page = served.post("/new/trees", &[], &tree)?.1;
    let new_node = link(&page, "/new/nodes")?;
    served.save(&new_node, &[("tree", "t"), ("id", "root"), ("ranks", "3")])?;
    served.save(&new_node, &[("tree", "t"), ("id", "stem"), ("requires", "root = 2")])?;
    let page = served.get("/tree?id=t&buy=stem")?.1;
    assert_says(&page, "Refused: stem needs root rank 2");
    Ok(())
}

#[test]
fn the_way_to_a_node_is_bought_whole_or_not_at_all() -> Outcome {
    let served = Served::new(CHAIN)?;
    let page = served.get("/tree?id=t&points=3&path=bloom")?.1;
    assert_says(&page, "nothing is bought: the way there needs 4 embers, has 3");
    assert_says(&page, "3 embers unspent, after 0 bought");
    assert_says(&served.get("/tree?id=t&points=4&path=bloom")?.1, "3 nodes, for 4 embers");
    Ok(())
}

#[test]
fn a_node_is_read_without_buying_it_and_a_refusal_calls_nodes_by_their_names() -> Outcome {
    let served = Served::new(CHAIN)?;
    let page = served.get("/tree?id=t&node=stem")?.1;
    for words in ["It grows.", "after 0 bought", "Starts First Spark"] {
        assert_says(&page, words);
    }
    assert_says(&served.get("/tree?id=t&own=root&buy=thorn")?.1, "is excluded by First Spark");
    Ok(())
}

#[test]
fn the_graph_and_a_nodes_form_lead_to_each_other() -> Outcome {
    let served = Served::new(CHAIN)?;
    let form = served.follow(&served.get("/tree?id=t&node=stem")?.1, "/edit/nodes")?;
    assert_eq!(link(&form, "/tree?")?, "/tree?id=t&node=stem");
    Ok(())
}

#[test]
fn nodes_are_drawn_as_their_positions_lie() -> Outcome {
    let served = Served::new(
        "trees.t = { currency = 'p', nodes = { a.position = [0, 0], b.position = [0, 2], c.position = [-2, 0] } }",
    )?;
    let page = served.get("/tree?id=t")?.1;
    for (id, place) in [("a", "0 0"), ("b", "0 150"), ("c", "-150 0")] {
        assert!(
            page.contains(&format!("data-id=\"{id}\" transform=\"translate({place})\"")),
            "{id}"
        );
    }
    Ok(())
}

#[test]
fn a_track_has_a_table_of_all_its_levels() -> Outcome {
    let served = Served::new("tracks.renown.xp = [0, 100, 1300]")?;
    let page = served.get("/edit/tracks?id=renown")?.1;
    assert_says(&page, "Level Total To the next 1 0 100 2 100 1,200 3 1,300");
    Ok(())
}

#[test]
fn four_billion_ranks_are_refused_without_being_tried() -> Outcome {
    let served = Served::new(CHAIN)?;
    let page = served.save("/edit/nodes?id=root", &[("id", "root"), ("ranks", "4e9")])?.1;
    assert_says(&page, "the limit of 10,000");
    Ok(())
}
