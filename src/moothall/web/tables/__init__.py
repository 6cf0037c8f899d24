"""Tables, and all that pages and the API may do with them.

    visit = visit_table(request.user, table_id)     # visits.py; Http404 for a stranger
    visit.seats, visit.is_host, visit.is_spectator  # who the caller is here
    visit.seating                                   # who sits in each seat
    visit.view(), visit.version                     # what the caller may know, once the table has started
    moves.answer(visit, question_id, answer)        # each gives a new Visit, or raises a MoothallError
    moves.act(visit, act, answer, key, seat)
    log.after(visit, n), log.latest(visit, count)   # the caller's numbered lines
    seating.create_table(host, rules, kinds)        # and take_seat, fill_with_bots, ...

`tables:stream` sends a `message` event, `{"version": N}`, whenever the caller's version changes. It
sends one on connecting too, unless `?version=N` says that the page is up to date.

Every write runs on one thread of its own, so a test that makes one needs `transactional_db`.
"""
