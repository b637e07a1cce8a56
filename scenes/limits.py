"""The stated limits on input. docs/limits.md lists them for users."""

# Room for the largest table at 25 characters a number, as NumPy saves it.
MAX_FILE_BYTES = 64 * 2**20
# In a lesson that gives no limit of its own.
MAX_POINTS = 5_000
MAX_KERNEL_POINTS = 2_000
# In the lessons that never need a whole Gram matrix of so many. No lesson takes more.
MAX_LARGE_POINTS = 10_000
MAX_FEATURES = 1_000
# Of a table of features and its test set together.
MAX_NUMBERS = 2_000_000
MAX_COORDINATE = 1e15
MAX_NAME_LENGTH = 80
# Room for the largest scene with a pinned copy of itself, at 17 digits a coordinate.
MAX_SCENE_BYTES = 2 * 2**20
# Many proxies refuse a request line beyond 8 KiB.
MAX_LINK_LENGTH = 8_000
MAX_SLIDES = 100
MAX_CAPTION_LENGTH = 500
# Of a slide that has no scene.
MAX_SLIDE_TEXT_LENGTH = 2_000
MAX_CHOICES = 6
# Of an exercise.
MAX_VARIANTS = 200
MAX_SEED = 2**31
MAX_NOTES = 50
# With more, the labels beside the points would hide them.
MAX_NUMBERED_POINTS = 30
MAX_POINTS_WITH_COORDINATES = 15
# Of a note, and of a text or its replacement in a wording.
MAX_TEXT_LENGTH = 300
MAX_WORDING_ENTRIES = 1_000
MAX_FRAMES = 120
MAX_GRID_PANELS = 12
# In a search's list of C, or of γ.
MAX_GRID_VALUES = 40
# A table may hold more rows than the board, since only two of its classes may be wanted.
MAX_ROWS = 50_000
# Room for labels, IDs and notes beside the most features, and for a choice or a sample of more.
MAX_COLUMNS = 2_000
MAX_CELLS = 3_000_000
# Up to a sheet's last filled row and column, empty cells included.
MAX_SHEET_AREA = 4_000_000
# An .xlsx file spends about 50 bytes on a number.
MAX_UNPACKED_WORKBOOK_BYTES = 128 * 2**20
# How far a side panel can be magnified, or shrunk.
MAX_ZOOM = 1_000
