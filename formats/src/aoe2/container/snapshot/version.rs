use actionwire_schema::versions;

/// The save versions at which a part of the header changed.
// An entry starts at the first save in which it was seen, or at an earlier one that mgz names.
#[versions(little, visit, numbered(decimals = 2), crate = crate::schema)]
pub enum Save {
    /// Age of Kings.
    #[label("11.50")]
    V11_50,
    /// The Conquerors and UserPatch.
    #[label("11.76")]
    V11_76,
    /// The first HD.
    #[label("11.97")]
    V11_97,
    /// From save 12.10.
    #[label("12.10")]
    V12_10,
    /// From save 12.31.
    #[label("12.31")]
    V12_31,
    /// From save 12.34.
    #[label("12.34")]
    V12_34,
    /// HD with lobby block 1000, which has no slots.
    #[label("12.36")]
    V12_36,
    /// HD with lobby block 1004.
    #[label("12.49")]
    V12_49,
    /// HD with lobby block 1005.
    #[label("12.50")]
    V12_50,
    /// HD with lobby block 1006. Its save version is 12.50 too.
    #[label("hd-1006")]
    LastHd,
    /// The first Definitive Edition.
    #[label("12.97")]
    V12_97,
    /// From save 13.03.
    #[label("13.03")]
    V13_03,
    /// From save 13.07.
    #[label("13.07")]
    V13_07,
    /// From save 13.08.
    #[label("13.08")]
    V13_08,
    /// From save 13.13.
    #[label("13.13")]
    V13_13,
    /// From save 13.17.
    #[label("13.17")]
    V13_17,
    /// From save 13.34.
    #[label("13.34")]
    V13_34,
    /// From save 20.06.
    #[label("20.06")]
    V20_06,
    /// From save 20.16.
    #[label("20.16")]
    V20_16,
    /// From save 25.02.
    #[label("25.02")]
    V25_02,
    /// From save 25.06.
    #[label("25.06")]
    V25_06,
    /// From save 25.22.
    #[label("25.22")]
    V25_22,
    /// From save 26.16.
    #[label("26.16")]
    V26_16,
    /// From save 26.21.
    #[label("26.21")]
    V26_21,
    /// From save 37.
    #[label("37")]
    V37,
    /// From save 50.
    #[label("50")]
    V50,
    /// From save 61.5.
    #[label("61.5")]
    V61_5,
    /// From save 63.
    #[label("63")]
    V63,
    /// From save 64.3.
    #[label("64.3")]
    V64_3,
    /// From save 66.3.
    #[label("66.3")]
    V66_3,
    /// From save 66.6.
    #[label("66.6")]
    V66_6,
    /// From save 67.2.
    #[label("67.2")]
    #[known("68")]
    V67_2,
}

impl Save {
    pub(crate) fn is_classic(self) -> bool {
        self < Self::V11_97
    }

    pub(crate) fn is_definitive(self) -> bool {
        self >= Self::V12_97
    }

    pub(crate) fn has_lobby_block(self) -> bool {
        self >= Self::V12_36
    }

    /// The first Definitive Edition has the account in the name's place.
    pub(crate) fn has_names_in_slots(self) -> bool {
        self != Self::V12_97
    }

    /// In HD it is the lobby block's own version that decides its layout.
    pub(super) fn with_lobby_block(self, block: f32) -> Self {
        match block {
            _ if !self.has_lobby_block() || self.is_definitive() => self,
            1006.0.. => Self::LastHd,
            1005.0.. => Self::V12_50,
            1004.0.. => Self::V12_49,
            _ => Self::V12_36,
        }
    }
}
