"""What a column holds, going by its name."""

import re
from collections.abc import Hashable

_WORDS = {
    "source": "source from src sender origin citing ego",
    "target": "target to dst dest destination tgt receiver recipient cited alter",
    "weight": "weight weights value count strength rating",
    "time": "time timestamp date datetime year unixts unixtime ts t",
    "type": "type",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_FILLERS = {"node", "id", "name", "edge"}
# Words for a part in a tie, which any node may play.
_PARTS = """follower followee followed following caller callee called send receive
    friend neighbor neighbour parent child winner loser head tail start end whom"""


def role_of(name: Hashable) -> str | None:
    """Return a column's role: one of the above, "row" for row numbers, "id" or None."""
    words = _words(name)
    if not words or words[0] in ("unnamed", "index"):
        return "row"
    kept = [word for word in words if word not in _FILLERS]
    if kept in ([], ["label"]):
        return "id"
    role = _ROLES.get(kept[0].removesuffix("id").removesuffix("node"))  # "fromnodeid"
    # "source_airport" is a source, but "value_date" is no weight, and "t1" no time.
    return role if len(kept) == 1 or role in ("source", "target") else None


def name_two_kinds(first: str, second: str) -> bool:
    """Tell names such as userId, movieId from user1, user2 and from user, friend."""
    nouns = [
        {word for word in _words(name) if word.isalpha() and len(word) > 1} - _FILLERS
        for name in (first, second)
    ]
    by_role = {role_of(first), role_of(second)} & {"source", "target"}
    by_part = (nouns[0] ^ nouns[1]) & set(_PARTS.split())
    return nouns[0] != nouns[1] and not by_role and not by_part


def _words(name: Hashable) -> list[str]:
    plain = re.sub(r"\(.*\)", "", str(name))
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\W_]+", plain)
    return [word.casefold() for word in words]
