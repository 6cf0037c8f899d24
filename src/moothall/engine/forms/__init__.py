"""Forms: one definition of a decision serves validation, pages, the API and the random player."""

from moothall.engine.forms.compound import Assignment, Depends, Group, Guided, ListOf, read
from moothall.engine.forms.drafts import at, completed, mended, random_answer, without
from moothall.engine.forms.form import Choice, Filled, Form, Json, Path, put
from moothall.engine.forms.plain import plain, shown
from moothall.engine.forms.simple import Amount, OneOf, Ranking, SomeOf, Text, yes_or_no

__all__ = [
    "Amount", "Assignment", "Choice", "Depends", "Filled", "Form", "Group", "Guided", "Json", "ListOf",
    "OneOf", "Path", "Ranking", "SomeOf", "Text", "at", "completed", "mended", "plain", "put",
    "random_answer", "read", "shown", "without", "yes_or_no",
]  # fmt: skip
