"""Groups of reports of one fault, as the worker and the reviewer service share them."""
