//! A build that leaves the readers of spreadsheets out.
#![cfg(not(feature = "sheets"))]

use zoa_content::Pack;

#[test]
fn a_pack_of_toml_loads_and_one_with_a_sheet_says_which_feature_it_needs() {
    let units = ("units.toml", "units.imp = {}");
    assert!(Pack::from_strings([units]).is_ok());

    let faults = Pack::from_strings([units, ("beasts.csv", "name\norc")]).unwrap_err();
    assert_eq!(
        (faults[0].file(), faults[0].message().as_str()),
        (
            "beasts.csv",
            "this build cannot read spreadsheets; turn on the feature `sheets` of `zoa-content`"
        )
    );
}
