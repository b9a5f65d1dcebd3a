actionwire_schema::open_enum! {
    /// The classes of ability in the editor, `CAbil` and its subclasses.
    ///
    /// They never occur in a stream: an event's `abil_link` points into the game's catalogue of
    /// abilities, where each entry has one of these classes.
    pub struct AbilityClass(u8) {
        /// The base of all classes.
        ABIL = 0x00,
        /// The base of abilities that cause an effect.
        EFFECT = 0x01,
        /// The base of abilities that can wait in a queue.
        QUEUEABLE = 0x02,
        /// The base of abilities that take time.
        PROGRESS = 0x03,
        /// Passes a command on; behaviors use it.
        REDIRECT = 0x04,
        /// Builds ammunition, such as interceptors.
        ARM_MAGAZINE = 0x05,
        /// Attacks.
        ATTACK = 0x06,
        /// Adds to another ability, as Charge does.
        AUGMENT = 0x07,
        /// Recharges other units.
        BATTERY = 0x08,
        /// Places a beacon.
        BEACON = 0x09,
        /// Switches a behavior, such as cloaking.
        BEHAVIOR = 0x0A,
        /// Starts a building.
        BUILD = 0x0B,
        /// Belongs to a building in progress.
        BUILDABLE = 0x0C,
        /// Has an effect with no target, as Stimpack does.
        EFFECT_INSTANT = 0x0D,
        /// Has an effect on a target, as Blink does.
        EFFECT_TARGET = 0x0E,
        /// Gathers and returns resources.
        HARVEST = 0x0F,
        /// Interacts with a unit.
        INTERACT = 0x10,
        /// Carries items.
        INVENTORY = 0x11,
        /// Learns an ability.
        LEARN = 0x12,
        /// Merges two units, as into an archon.
        MERGE = 0x13,
        /// Belongs to a unit that is being merged.
        MERGEABLE = 0x14,
        /// Turns a unit into another.
        MORPH = 0x15,
        /// Morphs at a chosen place, as landing does.
        MORPH_PLACEMENT = 0x16,
        /// Moves, patrols or holds position.
        MOVE = 0x17,
        /// Sells an item.
        PAWN = 0x18,
        /// Holds a production queue.
        QUEUE = 0x19,
        /// Sets a rally point.
        RALLY = 0x1A,
        /// Researches an upgrade.
        RESEARCH = 0x1B,
        /// Revives a unit.
        REVIVE = 0x1C,
        /// Chooses a specialization.
        SPECIALIZE = 0x1D,
        /// Stops.
        STOP = 0x1E,
        /// Trains a unit.
        TRAIN = 0x1F,
        /// Loads and unloads units.
        TRANSPORT = 0x20,
        /// Belongs to a unit that is warping in.
        WARPABLE = 0x21,
        /// Warps a unit in.
        WARP_TRAIN = 0x22,
    }
}
