# Dates are written day first: 8 July 2026.
locale: en_GB
