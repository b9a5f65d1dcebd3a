#!/usr/bin/env python3
"""Lists the public API from rustdoc's pages, or holds it against the released listing.

    api.py list DOCS > released.txt
    api.py check DOCS

DOCS is `target/doc` after `cargo doc --no-deps --all-features`.
"""

import html
import re
import sys
from pathlib import Path

CRATES = ["actionwire_schema", "actionwire_tools", "actionwire_formats"]
HERE = Path(__file__).parent
Listing = dict[str, set[str]]


def plain(markup: str) -> str:
    text = html.unescape(re.sub(r"<[^>]*>", "", markup.replace("<div", " <div")))
    text = " ".join(text.replace("ⓘ", "").split())
    return re.sub(r"\( |,? \)|,$", lambda found: found[0].strip(", "), text)


def signature(markup: str) -> str:
    """Without the names of parameters, which no caller depends on."""
    return re.sub(r"(\(|, )(mut )?[a-z_][a-z_0-9]*: ", r"\1", plain(markup))


def entries(kind: str, name: str, page: str) -> set[str]:
    page = re.split(r'id="(?:blanket-implementations|deref-methods)', page)[0]
    if kind == "type" or kind in ("macro", "attr"):
        return set()
    if kind in ("fn", "constant"):
        return {signature(re.search(r'item-decl"><code>(.*?)</code>', page, re.S)[1]).split(" = ")[0]}
    own, *implemented = re.split(r'id="(?:trait-implementations|synthetic-implementations|foreign-impls|implementors)"', page)
    found = {signature(item) for item in re.findall(r'<h[34] class="code-header">(.*?)</h[34]>', own, re.S)}
    found = {entry for entry in found if not entry.startswith("impl")}
    found |= {plain(field) for field in re.findall(r'id="structfield\.\w+".*?<code>(.*?)</code>', own, re.S)}
    for variant, field in re.findall(r'id="variant\.(\w+)\.field\.\w+".*?<code>(.*?)</code>', own, re.S):
        found.add(f"{variant}.{plain(field)}")
    found |= {f"{kind}, exhaustive"} if kind != "trait" and "(Non-exhaustive)" not in own else {kind}
    for header in re.findall(r'<h3 class="code-header">(.*?)</h3>', "".join(implemented), re.S):
        if kind != "trait" and "Freeze" not in header and "UnsafeUnpin" not in header:
            found.add(re.sub(rf" for {name}$", "", plain(header)))
    return found


def of_pages(docs: Path) -> Listing:
    listing = {}
    for crate in CRATES:
        for link in re.findall(r'<li><a href="([\w/]+\.\w+\.html)">', (docs / crate / "all.html").read_text()):
            *modules, file = link.split("/")
            kind, name, _ = file.split(".")
            path = "::".join([crate, *modules, name]) + ("!" if kind in ("macro", "attr") else "")
            listing[path] = entries(kind, name, (docs / crate / link).read_text())
    return listing


def of_text(text: str) -> Listing:
    listing: Listing = {}
    for line in text.splitlines():
        if line.startswith("  "):
            listing[path].update(line.strip().split(" | "))
        elif line and not line.startswith("#"):
            listing[path := line] = set()
    return listing


def show(listing: Listing) -> None:
    for path, found in sorted(listing.items()):
        traits = sorted(entry for entry in found if entry.startswith("impl"))
        print(path)
        for line in [*sorted(found.difference(traits)), *[" | ".join(traits)] * bool(traits)]:
            print(" ", line)


def check(current: Listing) -> int:
    released, widened = (of_text((HERE / name).read_text()) for name in ("released.txt", "widened.txt"))
    lost = [path for path in released if path not in current]
    for path in released.keys() & current.keys():
        lost += [f"{path}: {entry}" for entry in released[path] - current[path] - widened.get(path, set())]
    for loss in sorted(lost):
        print("released, and now gone:", loss)
    print(f"{len(released)} released items, {len(current.keys() - released.keys())} new ones, {len(lost)} losses")
    return int(bool(lost) or not released)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["list", docs]:
            show(of_pages(Path(docs)))
        case ["check", docs]:
            sys.exit(check(of_pages(Path(docs))))
        case _:
            sys.exit(__doc__)
