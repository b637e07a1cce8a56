"""Every tolerance of the solvers, with its reason.

Unless a comment says otherwise, a tolerance is a share of the size of what it measures, or holds
for data that was rescaled to unit spread.
"""

# When an answer is accepted

# The primal and the dual value must agree this well. The board prints five digits.
RELATIVE_GAP = 1e-6
# How far f may miss an optimality condition, or be lost in rounding. The margins are at ±1.
ACCEPTED_ERROR = 1e-5
# A repaired kernel keeps eigenvalues down to K's rounding, so its f is only good enough to draw.
DRAWING_ERROR = 1e-2
# A constraint such as Σαᵢyᵢ = 0 or μ ≥ 1/n counts as met within this, so that 1/3 can be typed.
FEASIBLE = 1e-9
# A large C magnifies the rounding of the points on the margin. Stretching f by one of these shares
# moves them clear, and the largest still costs less than RELATIVE_GAP.
NUDGES = (0, 1e-13, 1e-11, 1e-9, 1e-8, 1e-7, 4e-7)
# A tube's optimum may be 0, where no relative gap can close. This gap for each unit of C is
# accepted, but never more than the second.
TUBE_GAP_PER_C, TUBE_GAP = 1e-13, 1e-7
# Likewise for a band of nearly no width, in the form with a unit normal.
THIN_BAND_GAP = 1e-10

# What counts as zero

# The relative error of one floating-point operation, with a little room.
LAST_DIGIT = 1e-15
# What rounding leaves of a short sum that is truly 0, against the size of its terms.
ROUNDING = 1e-14
# The same for a sum over all the points, or the solution of a small linear system.
LONG_ROUNDING = 1e-12
# What the polish leaves of an exact 0, with C up to some thousands.
RESIDUE = 1e-11
# What Newton's method leaves of one, under a smooth loss.
SMOOTH_RESIDUE = 1e-13
# What cvxpy alone leaves of one. An interior-point method stops this short of a degenerate optimum.
ROUGH_RESIDUE = 1e-6
# How near cvxpy alone comes to the constraints, and so to w = 0 or to c = d.
ROUGH_FEASIBLE = 1e-7
# Hulls closer than this touch. Points far from the origin have fewer digits, and get up to the
# second.
TOUCHING, TOUCHING_FAR_OFF = 1e-9, 1e-7
# A slope that is this small, on both axes' scales, is level.
LEVEL = 1e-10
# Values of f that differ by less than this are one constant.
CONSTANT_F = 1e-8
# A squared length below this share of the largest belongs to a near repeat of the origin.
REPEATED_POINT = 1e-10
# Stands in for a size of 0. Its square and its inverse are still ordinary numbers.
TINY = 1e-100

# Where a point stands

# A point is on its margin within this share of the distances of the points nearby…
ON_MARGIN = 1e-5
# …but always within this, which the polish keeps to however short w is.
ALWAYS_ON_MARGIN = 1e-7
# An α this far from both 0 and C proves that its point is on the margin.
CLEARLY_FREE = 1e-4
# A point this far outside a tube, or from the surface of a ball, is on it.
ON_EDGE = 1e-9

# Clarabel

# Its own gap and feasibility. The tightest that it can reach: it is the answer if no polish works.
SOLVER_TIGHT = 1e-12
# For one step of a working set, which the next step corrects.
SOLVER_STEP = 1e-11
# For linear programmes in thousands of blocks, whose verdicts need no more.
SOLVER_BLOCKS = 1e-10
# Where a polish supplies the last digits, and speed matters.
SOLVER_QUICK = 1e-9
# For a large smooth problem, where each step is slow and Newton's method needs only a few digits.
SOLVER_LOOSE = 1e-7
# A last try where the logistic loss is too flat for anything tighter.
SOLVER_LOOSEST = 1e-5
# The ridge that it adds to its linear systems: its default, and one that does not swamp the least
# curvatures of an ill-conditioned norm.
SOLVER_RIDGE, SOLVER_LIGHT_RIDGE = 1e-8, 1e-11

# Rescaling the objective

# Above this C the objective is first taken to be of the order of C, as if the classes overlap.
LARGE_C = 1e4
# Beside this C, ½‖w‖² is all but lost in the rounding of CΣξ. A tube can still be certified at it.
VAST_C = 1e14
# Below this C, w is so short that Σαᵢyᵢxᵢ has more of its digits than cvxpy's w.
SMALL_C = 1e-4
# If the objective comes out this much smaller than expected, cvxpy may have stopped too early.
OVERESTIMATE = 1e-3
# The shift's unit of height is at least this share of the targets' spread, even on an exact line.
LEAST_HEIGHT = 1e-6
# Up to this ratio of the points' longest to their shortest extent, one common scale will do.
MILD_CONDITION = 1e3

# The polish

# It ends when the optimality conditions hold this well.
POLISHED = 1e-12
# An α this near a bound, against the largest α, is on it.
ON_BOUND = 1e-13
# An α this near a bound may only be what the last step has left over, so one more step is taken.
DOUBTFUL = 1e-9
# Singular values and curvatures below this share of the largest come from repeated or collinear
# points.
SINGULAR = 1e-11
# The same for the monomials of a polynomial, whose true sizes are further apart.
SINGULAR_FEATURES = 1e-13
# An eigenvalue of K/n with this share of k's size is far from rounding, and so is its square.
CLEAR_EIGENVALUE = 1e-6
# Newton's method on a smooth loss ends once f moves by less than this.
NEWTON_SETTLED = 1e-9
# A point with less than this share of the largest curvature does not limit Newton's step.
NO_CURVATURE = 1e-6
# Across a band narrower than this, w is too short for the polish to tell its direction.
HAIR = 1e-5

# Other optima

# Points are independent along each eigenvalue of their Gram matrix above this share of its size.
INDEPENDENT = 1e-10
# A second objective, this much weaker, decides between equally good corners.
TIE_BREAK = 1e-5

# Exact answers

# In turn: a multiplier this near a bound, against the largest, is guessed to be on it.
ROLE_GUESSES = (1e-10, 1e-7, 1e-4)

# Working sets

# They end when no point breaks its optimality condition by more.
SETTLED = 1e-9
# A small problem keeps the answer from a warm start if no other optimum's α can differ by more.
SAME_ALPHA = 1e-9
# A change of the dual value below this share of Σα is hidden by rounding.
HIDDEN_GAIN = 1e-10
# The damping of the linear systems: at a cold start, after a first failure, and the least that is
# kept.
FIRST_DAMPING, RETRY_DAMPING, LEAST_DAMPING = 1e-2, 1e-5, 1e-6

# Thousands of points

# The interior-point method ends at this mean product of an α's room and its pressure: for the true
# K, and for a rough K of low rank, which gives only a guess. Roles are told to its square root.
INTERIOR_TIGHT, INTERIOR_ROUGH = 1e-14, 1e-4
# The ridge, against K's diagonal, that keeps some digits in Woodbury's identity.
WOODBURY_RIDGE = 1e-13
# The same in a preconditioner, which need not be exact, and so can have more.
PRECONDITIONER_RIDGE = 1e-8

# The search for ν

# How exactly ν is met: at first, and again if that leaves an α which may truly be 0.
NU_CLOSE, NU_EXACT = 1e-9, 1e-14
# Reduced hulls this close meet. Their distance comes from ‖w‖, which loses digits as it shrinks.
NU_MEETING = 1e-6

# LIBSVM, in searches

# Its default stopping tolerance.
LIBSVM_TOLERANCE = 1e-3
# An α within this share of C has reached it, given LIBSVM's single precision.
LIBSVM_AT_CAP = 1e-3
