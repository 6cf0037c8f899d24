"""Telling a post that has been taken before from a new one."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from django.db.models import Q

from moothall.post.moves import Remark
from moothall.post.text import folded
from moothall.post.threads import Post, Receipt
from moothall.web.forum.models import Taken
from moothall.web.tables.models import Table


def _said(post: Post) -> list[tuple[str, ...]]:
    return [folded(line.text) for line in post.lines if not line.aside]


def _digest(post: Post) -> str:
    return hashlib.sha256(repr((post.seat, _said(post))).encode()).hexdigest()


def remember(table: Table, receipts: Sequence[Receipt], moment: str, key: str) -> None:
    Taken.objects.bulk_create(
        Taken(
            table=table,
            seat=receipt.post.seat or "",
            digest=_digest(receipt.post),
            moment=moment,
            next_move=table.move_count,
            key=key,
            understood=receipt.understood,
            ignored=receipt.ignored,
        )
        for receipt in receipts
        if receipt.status in ("accepted", "replaced")
    )


def _receipt(post: Post, first: Taken) -> Receipt:
    return Receipt(post, "accepted", first.understood, [], [Remark(*its) for its in first.ignored])


def by_key(table: Table, post: Post, key: str) -> Receipt | None:
    first = key and Taken.objects.filter(table=table, digest=_digest(post), key=key).first()
    return _receipt(post, first) if first else None


def sent_twice(table: Table, post: Post, moment: str) -> Receipt | None:
    """The first receipt, if there has been no act since, and no move by the writer, to change its meaning."""
    first = moment and Taken.objects.filter(table=table, digest=_digest(post), moment=moment).last()
    if not first or table.moves.filter(Q(seat=post.seat) | Q(question=""), number__gte=first.next_move):
        return None
    return _receipt(post, first)


def old_among(table: Table, posts: Sequence[Post], moment: str) -> set[int]:
    """The places in a thread of the posts that have been taken already.

    One line such as "Pass" is often said again, so among new posts it is new too.
    """
    digests = [_digest(post) for post in posts]
    taken = list(Taken.objects.filter(table=table, digest__in=digests).values_list("digest", "moment"))
    times, seen = Counter(digest for digest, _ in taken), set()
    for place, digest in enumerate(digests):
        if times[digest]:
            times[digest] -= 1
            seen.add(place)
    return {
        place
        for place in seen
        if len(_said(posts[place])) > 1 or seen & {place - 1, place + 1} or (digests[place], moment) in taken
    }
