"""The words that a skeleton keeps. Changing them changes counts: raise the projectors' versions.

Words that are often a name or a counted noun (will, may, mark, plants, drinks) are left out.
"""

_FUNCTION_WORDS = """
a the this that these those it its they them their we our you your i my there here
and or but so if then than as because while when after before until since now later already still
of in on at to for from with without by into onto out off up down over under away back between
among per about during through around across each every all both some any no not none other another
same rest only also too again just how many what which who where why more less fewer most least
left remaining remain remains total altogether together combined equally evenly average twice half
double triple times percent first last next long far old older younger originally extra additional
is are was were be been being am has have had having do does did would can could should must
"""
_VERBS = """
get gets got getting give gives gave given giving buy buys bought buying sell sells sold selling
take takes took taken taking make makes made making find finds found lose loses lost
spend spends spent pay pays paid cost costs earn earns earned save saves saved need needs needed
want wants wanted use uses used eat eats ate eaten put puts pick picks picked add adds added
receive receives received win wins won keep keeps kept share shares shared split splits
divide divides divided cut cuts collect collects collected bring brings brought go goes went going
come comes came leave start starts started begin begins began end ends ended read reads
run runs ran walk walks walked drive drives drove travel travels traveled work works worked
bake bakes baked hold holds held contain contains weigh weighs weighed fill fills filled
decide decides decided owe owes owed borrow borrows borrowed lend lends lent donate donates donated
remove removes removed join joins joined break breaks broke throw throws threw grow grows grew
see sees saw own owns owned charge charges charged finish finishes finished catch catches caught
increase increases increased decrease decreases decreased return returns returned send sends sent
"""
FRAME_WORDS = frozenset((_FUNCTION_WORDS + _VERBS).split())
