"""The English that the audit knows."""


def _set(words: str) -> frozenset[str]:
    """An underscore joins the words of a phrase."""
    return frozenset(word.replace("_", " ") for word in words.split())


ARTICLES = _set("the a an our my their its this that these those")
ROUGH = _set("about around roughly approximately approx nearly almost some circa near ~ ≈")
ADVERBS = ROUGH | _set(
    """only just still also now currently exactly merely mere already again even then actually
    finally each both all alone itself respectively overall too here today instead meanwhile however
    though apiece altogether outright well far much slightly barely $ € £"""
)
FILLERS = ARTICLES | ADVERBS
COPULAS = _set("is was are were be been being remains remained stays stayed sits sat stands stood")
LINKS = COPULAS | _set("of at : = ( — – - equals")
PREPOSITIONS = _set(
    """of at on in for with by from to over under across against after before among between per
    without within during despite through into out as than like unlike versus vs via when where"""
)
CONTRASTS = _set("; but while whereas although though yet because so whilst")
CONJUNCTIONS = CONTRASTS | _set("and or nor if unless since which who whose that")
PRONOUNS = _set("it we i they you one there he she what neither either none")
AUXILIARIES = COPULAS | _set("has have had does do did can could will not never no")
FUNCTION_WORDS = FILLERS | PREPOSITIONS | CONJUNCTIONS | PRONOUNS | AUXILIARIES
OPENERS = CONTRASTS | {"", ",", "and", ":", "(", "—", "vs", "versus", "against", "that"}
VERSUS = _set("vs versus against compared")
ABBREVIATIONS = _set("vs e.g i.e cf approx fig figs tab eq sec al resp ca incl avg viz ver")
SPELLED = _set("no none zero one two three four five six seven eight nine ten eleven twelve")

# Verbs that give a result without saying of what.
REPORTING = _set(
    """reach reaches reached score scores scored get gets got achieve achieves achieved has have had
    manage manages managed post posts posted attain attains attained obtain obtains obtained hit
    hits give gives gave yield yields yielded record records recorded show shows showed land lands
    landed come comes came deliver delivers delivered earn earns earned report reports reported
    finish finishes finished lead leads led trail trails trailed follow follows followed sit sits
    stand stands reaching scoring getting achieving managing posting does did"""
)
VERBS = REPORTING | AUXILIARIES
RUNNING = _set(
    """ran run runs running evaluated tested scored measured graded saw sees faced faces given
    covers covered processed benchmarked assessed finished completed"""
)
# A subject after one of these is what another subject is compared with.
COMPARING = _set(
    """than unlike like beat beats beating trail trails trailed trailing outperform outperforms
    outperformed outperforming behind against over above below versus vs lead leads led tops edges
    exceeds surpasses overtakes overtook matches lags replaces replaced past except including
    excluding besides"""
)
COMPARING_PAIRS = _set(
    """ahead_of compared_with instead_of short_of as_with contrast_with along_with clear_of next_to
    compared_to relative_to lost_to loses_to contrast_to similar_to close_to opposed_to second_to
    comparison_to comparison_with apart_from aside_from par_with"""
)
SYSTEMS = _set(
    """model baseline detector classifier composer system probe solver reader method approach
    variant ensemble guesser heuristic competitor rival predecessor oracle human annotator
    checkpoint prototype adapter filter network agent parser"""
)
SOURCES = _set(
    """ledger run rerun set suite evaluation eval table report dashboard test experiment benchmark
    log split pool data slice sweep check week today"""
)
OTHERS = _set("others rest everything everyone another")
TOTALS = _set("cases total problems questions n items examples samples size")
ITEMS = (TOTALS - {"n", "size"}) | _set(
    "case problem question answers answer times them ones responses tasks rows inputs prompts word"
)
MATERIAL = _set("tasks problems questions tokens data datasets sets benchmarks corpus subset")
GENERIC = _set(
    """score scores value values figure figures result results count counts number numbers
    rate mean average pooled final current latest measured ours new best estimate ood iid"""
)
# "Accuracy on MMLU" is the MMLU score, but "variance on MMLU" is not.
NOT_SCORES = _set(
    """fpr fnr loss latency throughput error perplexity correlation cost runtime temperature dropout
    prevalence variance std sd stderr deviation entropy memory learning_rate base_rate error_rate p
    p_value alpha weight"""
)
MEASURES = NOT_SCORES | _set(
    """accuracy precision recall f1 f_score auc auroc auprc tpr bleu rouge ece brier mcc kappa
    specificity sensitivity coverage"""
)
# The percentages after one of these are parts of a whole.
SHARES = _set(
    """mix mixture blend composition share shares proportion proportions portion contamination
    overlap contains contained comprises comprised consists consisted composed upsampled"""
)
TRAINING = _set("trained training pretrained pretraining pre_training annealing tokens corpus")
TOPICS = _set("math maths code coding reasoning knowledge")  # names of benchmarks, and of data
UNITS = _set(
    """s ms sec second seconds minute minutes min hour hours h day days week weeks month months year
    years epoch epochs step steps seed seeds runs folds gb mb kb gib tokens parameters params layers
    gpus cores x × million billion thousand k m dollars cents usd ci confidence interval"""
)
LABELS = _set(
    """table tab figure fig section sec chapter appendix step seed version ver release revision
    issue pr epoch rank page line row round phase stage fold batch commit build experiment eq python
    iteration tier level case problem question item number run no # §"""
)
SLICE_COLUMNS = _set("suite slice split dataset data_set corpus benchmark set subset cue")

DIFFERENCES = _set(
    """delta δ ∆ gap difference diff margin gain improvement increase decrease reduction drop lift
    change spread deficit advantage shortfall regression boost decline rise lead edge swing
    gains gaps differences margins improvements"""
)
CHANGING = _set(
    """by increased increases decreased decreases grew grows climbed climbs slipped slips jumped
    jumps dipped dips shrank gains gained gaining loses lost losing adds added adding drops dropped
    falls fell rises rose improves improved up down plus minus extra additional further another
    sheds costs"""
)
MORE_OR_LESS = _set(
    """higher lower more fewer less better worse points point pp pts percentage above below behind
    ahead short apart extra additional greater larger smaller off"""
)
BOUNDS = _set(
    """floor threshold target minimum maximum min max ceiling cutoff cut_off bar goal limit budget
    requirement chance tolerance gate cap bound mark"""
)
BOUNDING = _set(
    """above below under over exceed exceeds exceeded exceeding least most than within beyond past
    clears cleared clear pass passes passing surpass surpassing beneath < > <= >= ≤ ≥"""
)
WISHES = _set(
    """must should would need needs needed require requires required requiring want wants wanted aim
    aims aiming hope hoped hoping expect expects if unless until suppose whenever might could
    will"""
)
NEGATIONS = _set("not never cannot can't doesn't didn't isn't wasn't won't hasn't neither nor")
PAST = _set("previously formerly originally initially earlier previous old older former prior ago")
POOLING = _set("together combined total between average averages averaged mean jointly sum")
ARROWS = _set("→ -> => ⟶ ⇒")

# Words that do not change what a figure is about.
NEUTRAL = FUNCTION_WORDS | REPORTING | GENERIC | ITEMS | SYSTEMS | _set("ci metric percent acc")

# The only words and marks, besides the names in its binding, that may bear on a rewritten figure.
PLAIN = (
    (REPORTING - _set("does did lead leads led trail trails trailed follow follows followed"))
    | COPULAS
    | ROUGH
    | VERSUS
    | _set(
        """the a an our my its their we of on in at for with by to from as out and but while whereas
        which respectively each both all alone only just still now currently today overall exactly
        here below above following main key latest current final ours headline measured
        model models system systems composer composers detector detectors classifier classifiers
        method methods reader name subject metric metrics benchmark benchmarks suite suites dataset
        datasets task set slice split cue value values figure figures numbers result results table
        accuracy acc percent evaluation evaluations eval evals performance summary overview report
        run ran there readme notes introduction highlights status card comparison leaderboard
        ci $ , ; : ( ) [ ] - – — = / & % 's ± +/- ↑ ↓"""
    )
)
COUNTING = ITEMS | _set("count counts number answered")  # plain beside a count, but not a score
BLANKS = _set("- – —")
SETTINGS = _set("temperature dropout learning_rate p alpha weight")
# A sentence that has one of these may say how the figures near it came about.
RESULTS = (RUNNING - _set("run runs running")) | _set(
    "results scores numbers figures values table below above following evaluate reported note"
)
