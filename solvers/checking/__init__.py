"""Someone's own answer to a problem, judged against its optimum. `judge.judge` is the way in.

A verdict holds reasons and numbers, and no words: `teaching.own_answer` has those.
"""
