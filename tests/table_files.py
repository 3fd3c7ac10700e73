"""Tables as files' bytes."""

import io

import openpyxl
from sklearn import datasets


def delimited(rows, separator=",", ending="\n"):
    return "".join(separator.join(map(str, row)) + ending for row in rows)


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def classic(name):
    """One of scikit-learn's data sets, with its classes by name."""
    data = getattr(datasets, f"load_{name}")()
    rows = zip(data.data.tolist(), data.target_names[data.target], strict=True)
    return delimited([[*data.feature_names, "kind"], *([*x, y] for x, y in rows)]).encode()
