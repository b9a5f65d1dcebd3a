"""Holds what a Kaitai reader shows against our JSON of the same bytes, by the rules of the manual."""
import collections
import math
import re
import struct

HALF = 2**32


class Difference(Exception):
    """Its arguments are the path to a value, and then how that differs."""


def expect(holds, ours, theirs):
    if not holds:
        raise Difference(f"{str(ours)[:200]} is read as {str(theirs)[:200]}")


class Comparison:
    def __init__(self, language):
        self.language = language
        self.counts = collections.Counter()
        # The layouts and choices around the value at hand, for references.
        self.enclosing = []
        # The variants that have been compared, each with the name of its choice.
        self.variants = set()

    def compare(self, ours, theirs, shape):
        """Raises a `Difference` unless both are the same value of this shape."""
        getattr(self, f"compare_{shape['kind']}")(ours, theirs, shape)

    def within(self, step, ours, theirs, shape):
        try:
            self.compare(ours, theirs, shape)
        except Difference as difference:
            raise Difference(step, *difference.args) from None

    def compare_reference(self, ours, theirs, shape):
        self.at_target(shape, lambda target: self.compare(ours, theirs, target))

    def at_target(self, shape, visit):
        if shape["kind"] != "reference":
            return visit(shape)
        enclosing = self.enclosing
        *self.enclosing, target = enclosing[: len(enclosing) - shape["up"]]
        visit(target)
        self.enclosing = enclosing

    def compare_layout(self, ours, theirs, shape):
        expect(isinstance(theirs, dict), ours, theirs)
        is_file = any(map(is_gaps, shape["fields"]))
        members = with_substreams(theirs["file"] if is_file else theirs)
        self.enclosing.append(shape)
        ours = by_name(ours, shape["fields"])
        for field in shape["fields"]:
            name = field["name"]
            # What the author's code makes of a number is not in the export.
            if name not in ours or field.get("is_converted") or is_gaps(field):
                continue
            key = ("x" if name[0].isdigit() else "") + name.replace("_", "")
            value = members.get(f"{key}field", members.get(key))
            if name == "flags" and field["shape"]["kind"] == "integer" and isinstance(ours[name], str):
                # Age of Empires II has flags of unknown meaning, which are shown in hex.
                ours = {**ours, name: int.from_bytes(bytes.fromhex(ours[name]), "little")}
            if field["shape"]["kind"] == "picked":
                value = {"id": members[field["shape"]["field"].replace("_", "")], "body": value}
            self.within(name, ours[name], value, field["shape"])
        self.enclosing.pop()

    def compare_picked(self, ours, theirs, shape):
        self.at_target(shape["inner"], lambda choice: self.compare(ours, theirs, choice))

    def compare_choice(self, ours, theirs, shape):
        ((name, payload),) = ours.items() if isinstance(ours, dict) else [(ours, None)]
        arm = next(arm for arm in shape["arms"] if arm["name"] == name)
        self.variants.add((shape["name"], name))
        body = theirs["body"]
        if "nextbyte" in body:
            expect(body.get("subid") == arm.get("sub_id"), ours, theirs)
            body = body["body"]
        id_, payload = (payload["id"], payload["bytes"]) if arm.get("is_other") else (arm["id"], payload)
        expect(id_ == number_in(theirs["id"]), ours, theirs)
        if arm["shape"]:
            self.enclosing.append(shape)
            self.within(name, payload, content(body, arm["shape"]), arm["shape"])
            self.enclosing.pop()

    def compare_alternatives(self, ours, theirs, shape):
        ((name, payload),) = ours.items() if isinstance(ours, dict) else [(ours, {})]
        place = [variant["name"] for variant in shape["variants"]].index(name)
        self.variants.add((shape["name"], name))
        expect(place == theirs["variant"], ours, theirs)
        self.enclosing.append(shape)
        self.within(name, payload, theirs["body"], shape["variants"][place]["shape"])
        self.enclosing.pop()

    def compare_framed(self, ours, theirs, shape):
        self.compare(ours, content(theirs, shape["inner"]), shape["inner"])

    def compare_aligned(self, ours, theirs, shape):
        self.compare(ours, theirs, shape["inner"])

    def compare_optional(self, ours, theirs, shape):
        expect((ours is None) == (theirs is None), ours, theirs)
        if ours is not None:
            self.compare(ours, unwrapped(theirs), shape["inner"])

    compare_trailing = compare_displaced = compare_optional

    def compare_nullable(self, ours, theirs, shape):
        if shape["inner"]["kind"] == "integer":
            return self.compare(shape["null"] if ours is None else ours, theirs, shape["inner"])
        expect((ours is None) == (theirs is None), ours, theirs)
        if ours is not None:
            self.compare(ours, theirs, shape["inner"])

    def compare_conditional(self, ours, theirs, shape):
        # Our value is then the default. A field that is skipped by mistake shifts all later ones.
        if theirs is not None:
            self.compare(ours, unwrapped(theirs), shape["inner"])

    def compare_list(self, ours, theirs, shape):
        theirs = [unwrapped(item) for item in theirs or []]
        if theirs and isinstance(theirs[-1], dict) and "nextbytes" in theirs[-1]:
            theirs = [unwrapped(entry["value"]) for entry in theirs[:-1]]
        if ours in (None, "previous"):  # a count that announces no list
            ours = []
        elif isinstance(ours, dict):  # a `NullWideString` that is no text
            ours = [unit for (unit,) in struct.iter_unpack(">H", bytes.fromhex(ours["hex"]))]
        elif isinstance(ours, str) and shape["item"]["width"]["bits"] == 16:  # a `NullWideString`
            ours = memoryview(ours.encode("utf-16")[2:]).cast("H").tolist()
        elif isinstance(ours, str):
            ours = bytes.fromhex(ours)
        expect(len(ours) == len(theirs), ours, theirs)
        for index, pair in enumerate(zip(ours, theirs)):
            self.within(index, *pair, shape["item"])

    def compare_text(self, ours, theirs, shape):
        if shape["encoding"] == "utf16":
            units = memoryview(ours.encode("utf-16")[2:]).cast("H").tolist()
            if isinstance(extent := shape["inner"]["extent"], dict) and "padded" in extent:
                units += [extent["padded"]["fill"]] * (extent["padded"]["length"] - len(units))
            return self.compare(units, theirs, shape["inner"])
        self.counts["text"] += 1
        expect(ours == theirs, ours, theirs)

    def compare_bytes(self, ours, theirs, shape):
        # Bytes are hex in our JSON, and text is a string unless it is not UTF-8.
        spellings = [ours["hex"]] if isinstance(ours, dict) else [ours, ours.encode().hex()]
        self.counts["bytes"] += 1
        if isinstance(shape["extent"], dict) and shape["extent"].keys() & {"filling", "aligning", "computed"}:
            # A gap is kept without the zeros at its start.
            return expect(int(f"0{ours}", 16) == int(f"0{(theirs or {}).get('_hex', '')}", 16), ours, theirs)
        expect((theirs or {"_hex": ""}).get("_hex") in spellings, ours, theirs)

    def compare_bool(self, ours, theirs, shape):
        self.counts["flags"] += 1
        expect(ours == theirs, ours, theirs)

    def compare_float(self, ours, theirs, shape):
        theirs = number_in(theirs)
        code = ">f" if shape["bits"] == 32 else ">d"
        number = struct.unpack(code, bytes.fromhex(ours[2:]) if isinstance(ours, str) else struct.pack(code, ours))[0]
        self.counts["floats"] += 1
        expect((number if math.isfinite(number) else str(number)) == theirs or number == float(theirs), ours, theirs)

    def compare_integer(self, ours, theirs, shape):
        number = as_number(ours, shape)
        if shape["width"]["bits"] <= 53:
            self.counts["numbers"] += 1
            return expect(number == number_in(theirs), number, theirs)
        self.counts["wide numbers"] += 1
        expect(isinstance(theirs, dict) and divmod(number, HALF) == (theirs.get("high"), theirs.get("low")), number, theirs)
        if self.language == "javascript":
            expect(float(number) == float(theirs["value"]), number, theirs)
        elif self.language == "java" and number >= 2**63:
            expect(number - 2**64 == theirs["value"], number, theirs)
        else:
            expect(number == theirs["value"], number, theirs)


def by_name(ours, fields):
    """Our JSON of a layout as an object. A tuple is an array there, or else its only member."""
    names = [field["name"] for field in fields if field["role"] != "derived"]
    is_enum = names == ["value"] and not (isinstance(ours, dict) and "value" in ours)
    if is_enum or (len(names) == 1 and names[0].isdigit()):
        return {names[0]: ours}
    return dict(zip(names, ours)) if isinstance(ours, list) else ours


def is_gaps(field):
    """Whether it has the bytes of a file that no other field has, which a reader does not show."""
    return field["shape"].get("extent") == "unclaimed"


def with_substreams(layout):
    """The members of a layout, and those of its frames, which are called `after_<length>`."""
    members = dict(layout)
    for name, member in layout.items():
        if name.startswith("after") and isinstance(member, dict) and re.search(r"Rest\d*$", member.get("_type", "")):
            members.update(with_substreams(member))
    return members


def unwrapped(theirs):
    """An item or an optional value is the `value` of a type if it takes more than one attribute."""
    is_wrapper = isinstance(theirs, dict) and re.search(r".Item\d*$|^BitsB\d", theirs.get("_type", ""))
    return theirs.get("value") if is_wrapper else theirs


def content(theirs, shape):
    """What a frame or an arm holds is the `value` of a type, unless it has a type itself."""
    return theirs if shape["kind"] in ("layout", "choice", "reference") else theirs.get("value")


def number_in(theirs):
    return theirs.get("value") if isinstance(theirs, dict) else theirs


def as_number(ours, shape):
    """The number on the wire for which our JSON has names, letters or parts."""
    meaning = shape["meaning"] if isinstance(shape["meaning"], dict) else {}
    named = {entry["name"]: entry["value"] for entry in meaning.get("names") or meaning.get("flags") or []}
    if "flags" in meaning and isinstance(ours, list):
        return sum(1 << named[flag] if isinstance(flag, str) else flag for flag in ours)
    if isinstance(ours, list):  # an id of two halves
        return ours[0] | ours[1] << 16
    if isinstance(ours, str):  # a named value, or a code of four letters
        return named[ours] if ours in named else int.from_bytes(ours.encode("latin-1"), "big")
    return ours


def variants_in(shape):
    """Every variant that a value of this shape can have, with the name of its choice."""
    arms = shape.get("arms", []) + shape.get("variants", [])
    inside = [part["shape"] for part in shape.get("fields", []) + arms]
    variants = {(shape["name"], arm["name"]) for arm in arms}
    for inner in filter(None, [*inside, shape.get("inner"), shape.get("item")]):
        variants |= variants_in(inner)
    return variants
