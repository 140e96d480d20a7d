fn main() -> zoa_probe::Outcome<()> {
    zoa_probe::checksums()?.into_iter().for_each(|checksum| println!("{checksum}"));
    Ok(())
}
