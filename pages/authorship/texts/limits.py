"""The stated limits on texts and on the tables made from them."""

MAX_AUTHORS = 5
MAX_DOCUMENTS = 200
# War and Peace, in English, has about 3.3 million.
MAX_CHARACTERS_AN_AUTHOR = 5_000_000
MAX_TEXT_FILE_BYTES = 10 * 2**20
MAX_NAME_LENGTH = 60

PASSAGE_WORDS = 200
FEWEST_WORDS = PASSAGE_WORDS // 2
FREQUENT_WORDS = 100
MAX_EXTRA_WORDS = 30
MAX_WORD_LENGTH = 40
SUBSTRING_LENGTHS = range(2, 9)

# These keep a table small enough to travel twice in one scene, as it does with a pinned copy.
MAX_PASSAGES = 1_000
MAX_KERNEL_PASSAGES = 256
MAX_TABLE_BYTES = 2 * 2**20
