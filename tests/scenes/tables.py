"""Small workbooks and files of arrays, and tables read as the dialog first offers them."""

import io
import zipfile

import numpy as np
import openpyxl
import xlwt
from scipy.io import savemat

from scenes.lesson_settings import LessonSettings
from scenes.tables.columns import suggested_columns
from scenes.tables.dialect import Dialect
from scenes.tables.points import import_points
from scenes.tables.table import read_table
from scenes.validation import SceneRules

CLASSES = SceneRules(name="a", settings=LessonSettings)
REGRESSION = SceneRules(name="b", settings=LessonSettings, data="regression")
UNLABELLED = SceneRules(name="c", settings=LessonSettings, needs_labels=False)


def imported(content, rules=CLASSES, wanted=None, **dialect):
    table = read_table(
        content.encode() if isinstance(content, str) else content, Dialect(**dialect)
    )
    return import_points(table, suggested_columns(table, rules), rules, wanted)


def saved_by(save, *arguments, **keywords):
    file = io.BytesIO()
    save(file, *arguments, **keywords)
    return file.getvalue()


def mat(compressed=True, **variables):
    return saved_by(savemat, variables, do_compression=compressed)


def npz(**arrays):
    return saved_by(np.savez_compressed, **arrays)


def npy(array):
    return saved_by(np.save, array)


def xlsx(*sheets, change=lambda book: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet {number}")
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(file)
    return file.getvalue()


def xls(*sheets, change=lambda book: None):
    book, file = xlwt.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets, 1):
        sheet = book.add_sheet(f"Sheet {number}")
        for line, row in enumerate(rows):
            for column, value in enumerate(row):
                sheet.write(line, column, value)
    change(book)
    book.save(file)
    return file.getvalue()


def ods(*sheets, change=lambda xml: xml):
    def cell(value):
        if isinstance(value, str):
            text = f"<text:p>{value}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    def sheet(number, rows):
        lines = (f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="Sheet {number}">{"".join(lines)}</table:table>'

    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = "".join(sheet(number, rows) for number, rows in enumerate(sheets, 1))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        xml = f"<office:document-content {spaces}>{body}</office:document-content>"
        archive.writestr("content.xml", change(xml))
    return file.getvalue()
