"""Play by post: what people type or save comes in, and reports for a forum go out. See docs/forum.md."""
