"""The fork server imports this last, so that its copies go on sharing what it has imported.

A garbage collection writes to each object that is not frozen, which would cost a worker 70 MB.
"""

import gc

gc.freeze()
