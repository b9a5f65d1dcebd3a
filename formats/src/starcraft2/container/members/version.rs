use actionwire_schema::versions;

/// The base builds at which the details, the lobby, the messages or the tracker changed.
#[versions(serde, visit, numbered, from_str, bits = LsbFirstBigEndian, crate = crate::schema)]
pub enum MemberBuild {
    /// From base build 15405.
    #[label("15405")]
    B15405,
    /// From base build 16561.
    #[label("16561")]
    B16561,
    /// From base build 17266.
    #[label("17266")]
    B17266,
    /// From base build 19132.
    #[label("19132")]
    B19132,
    /// From base build 21995.
    #[label("21995")]
    B21995,
    /// From base build 22612.
    #[label("22612")]
    B22612,
    /// From base build 23925.
    #[label("23925")]
    B23925,
    /// From base build 24247.
    #[label("24247")]
    B24247,
    /// From base build 24764.
    #[label("24764")]
    B24764,
    /// From base build 26490.
    #[label("26490")]
    B26490,
    /// From base build 27950.
    #[label("27950")]
    B27950,
    /// From base build 32283.
    #[label("32283")]
    B32283,
    /// From base build 34784.
    #[label("34784")]
    B34784,
    /// From base build 36442.
    #[label("36442")]
    B36442,
    /// From base build 38215.
    #[label("38215")]
    B38215,
    /// From base build 38749.
    #[label("38749")]
    B38749,
    /// From base build 39576.
    #[label("39576")]
    B39576,
    /// From base build 42932.
    #[label("42932")]
    B42932,
    /// From base build 47185.
    #[label("47185")]
    B47185,
    /// From base build 48258.
    #[label("48258")]
    B48258,
    /// From base build 54518.
    #[label("54518")]
    B54518,
    /// From base build 54724.
    #[label("54724")]
    B54724,
    /// From base build 59587.
    #[label("59587")]
    B59587,
    /// From base build 70154.
    #[label("70154")]
    B70154,
    /// From base build 75689.
    #[label("75689")]
    B75689,
    /// From base build 77379.
    #[label("77379")]
    B77379,
    /// From base build 80669.
    #[label("80669")]
    B80669,
    /// From base build 80949.
    #[label("80949")]
    #[known("98310")]
    B80949,
}
