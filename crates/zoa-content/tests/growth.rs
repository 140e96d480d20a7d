//! Large packs, at sizes where work that grew with the square would not finish.

use std::error::Error;

use zoa_content::Pack;

#[test]
fn each_of_many_nodes_out_of_reach_is_warned_of_at_its_own_line() -> Result<(), Box<dyn Error>> {
    const NODES: usize = 60_000;
    let mut text = String::from("[trees.t]\ncurrency = 'gem'\n");
    for n in 0..NODES {
        text += &format!("nodes.n{n}.spent = 1\n");
    }
    text += "[tracks.rank]\nxp = [0, 1]\npoints.gem = 1\n";

    let pack = Pack::from_strings([("pack.toml", text.as_str())])?;

    assert_eq!(pack.warnings().len(), NODES);
    for warning in pack.warnings() {
        let n = warning.line().ok_or("no line")? - 3;
        assert!(warning.message().starts_with(&format!("trees.t.nodes.n{n}:")), "{warning}");
    }
    Ok(())
}
