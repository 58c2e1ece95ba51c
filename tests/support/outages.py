"""One fault, as several customers put it."""

REPORTS = (
    "Attaching a file to a task fails with 'something went wrong'. Any file, any size.",
    "When I drag a document onto a task, the upload stops with an error and nothing is saved.",
    "PDFs won't upload to our tasks this morning, I just get a red error.",
    "Every attachment that I upload gets to 99% and then fails.",
)
NOTICE = "Uploads are failing for everyone, and we are working on it."
ALL_CLEAR = "Uploads work again."
