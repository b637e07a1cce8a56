"""The Practise page, to be driven as a student would, and the attempts that a student makes."""

from teaching.exercises.practice.lines import places_on_line
from teaching.exercises.practice.numbers import blanks_of
from teaching.exercises.practice.records import Attempt
from teaching.exercises.records import Choice, Line, Rows
from tools.harness.driving import Board


def right_attempt(practice, question):
    match answer := question.answer:
        case Rows():
            return Attempt(rows=answer.rows)
        case Line():
            return Attempt(grips=[tuple(map(float, at)) for at in places_on_line(practice)])
        case Choice():
            return Attempt(choice=answer.right)
    return Attempt(numbers=[str(blank.value) for blank in blanks_of(answer)])


class Student(Board):
    def rest(self):
        self.page.locator(".kg-practice[aria-busy=false]").wait_for()
        return self

    def button(self, name):
        return self.page.locator(".kg-practice").get_by_role("button", name=name).first

    def pixel(self, place):
        to_pixels = "({ practice }, at) => practice.sheet.figure.viewport.toPixels(at)"
        x, y = self.page.locator(".kg-practice").evaluate(to_pixels, list(place))
        box = self.page.locator(".kg-given .kg-figure").bounding_box()
        return box["x"] + x, box["y"] + y

    def give(self, attempt):
        """With the mouse, in a form that has no point chosen."""
        if attempt.choice is not None:
            self.page.locator(".kg-asked fieldset button").nth(attempt.choice).click()
            return self
        for row in attempt.rows:
            self.button(f"Point {row + 1},").click()
        for name, place in zip(("First grip", "Second grip"), attempt.grips, strict=False):
            self.button(name).hover()
            self.page.mouse.down()
            self.page.mouse.move(*self.pixel(place), steps=3)
            self.page.mouse.up()
        for index, text in enumerate(attempt.numbers):
            self.page.locator(".kg-blanks input").nth(index).fill(text)
        self.button("Check").click()
        return self
