"""Modules joined into one script, as Node runs it."""

import subprocess

import pytest

from ui.server.linker import link


def test_modules_run_once_in_order_and_keep_their_own_names():
    sources = {
        "host/main.js": """
import { Counter, next as following } from "../count.js";
import style from "./look.css";
import {
  first,
} from "../first.js";
const count = "own";
export default function start() {
  return [start.name, count, first, following(), new Counter().value, style];
}""",
        "first.js": 'import { next } from "./count.js";\nexport const first = await next();',
        "count.js": """
let count = 0;
export function next() { return ++count; }
export class Counter { value = count; }""",
        "host/look.css": 'p::after { content: "\\2713" }',
        "unused.js": "throw new Error();",
    }
    script = link(sources, "host/main.js") + "console.log(main().join('|'));"
    printed = subprocess.check_output(["node", "--input-type=module"], input=script, text=True)
    assert printed == 'start|own|1|2|2|p::after { content: "\\2713" }\n'


@pytest.mark.parametrize("line", ["export let a = 1;", "export { a };", 'import "./b.js";'])
def test_a_form_that_cannot_be_linked_is_named(line):
    with pytest.raises(ValueError, match=r"a\.js: this form"):
        link({"a.js": line}, "a.js")
