"""Turning the many ways of writing a number into plain digits."""

import re
import unicodedata
from fractions import Fraction

from ledger_runners.formats.number_words import whole_number

# Each scale, with the words for it in the languages in which models most often answer.
SCALES = {
    12: "dozens?|dutzend|douzaines?|docenas?|dúzias?|dozzin[ae]|dozijn|düzine|lusin|дюжин[аы]?"
    "|दर्जन|ডজন|โหล",
    100: "hundreds?|hundert|honderd|hundra|hundre|hundrede|yüz|ratus|trăm|(?-i:mia)"
    "|सौ|শত|ร้อย(?!ละ)",
    10**3: "thousands?|grand(?![ -][a-z])|tausend|mille|mila|mil|duizend|tusen|tusind|tuhatta|tuhat"
    "|tysi[ąę]c[ey]?|tys|tisíc[ei]?|tisuć[ae]|hiljad[ae]|ezer|mii|χιλιάδες|т[ыи]сяч[аиі]?|т[ыи]с"
    "|хиляди|bin|ribu|libo|nghìn|ngàn|elfu|हज़ार|हजार|হাজার|ஆயிரம்|వేలు|వేల|พัน|[أا]لف|آلاف|هزار|ہزار"
    "|אלף|אלפים",
    10**4: "หมื่น|vạn",
    10**5: "lakhs?|laki|लाख|লাখ|লক্ষ|லட்சம்|లక్షలు|లక్షల|لاکھ|แสน",
    10**6: "millions?|millione[nr]|mio|mln|millón|millones|milhão|milhões|miljoen|milyon|millió"
    "|mili[oó]n(?:[eiyaů]|ów|ov)?|miljon(?:er)?|miljoonaa?|milioane|milijuna?|εκατομμύρι[οα]"
    "|м(?:илл?и|іль[йи])он(?:[аи]|[оі]в)?|млн|juta|triệu|मिलियन|মিলিয়ন|ล้าน|مليون|ملايين|میلیون"
    "|מיליון",
    10**7: "crores?|करोड़|কোটি|கோடி|కోట్లు|కోట్ల|کروڑ",
    10**9: "billions?|milliard(?:s|e[nr]?)?|mrd|mld|miliard(?:[oiye]|ów)?|miljard(?:er|ia)?|bilhão"
    "|bilhões|milyar|miliar|bilioni|м(?:илл?иа|ілья)рд(?:[аи]|[оі]в)?|млрд|tỷ|अरब|مليار|میلیارد"
    "|מיליארד",
    10**12: "trillions?|billionen|billón|billones",
}
# Thai puts no space between words.
SCALE_WORD = rf"(?:{'|'.join(SCALES.values())})(?:(?!\w)|(?<=[ก-๛]))"
# Each is a sign in `it is minus 3`. Elsewhere it may subtract, or be part of `al menos 3`.
MINUS_WORD = (
    "minus|menos|moins|meno|negativ[oe]?|negatif|negatief|mínusz?|miinus|eksi|âm|hasi|м[иі]нус"
    "|μείον|سالب|ناقص|منفی|מינוס|माइनस|ऋण|মাইনাস|ঋণাত্মক"
)
_SIGN = re.compile(
    rf"(?:^\W*?|(?<=[:=])|(?<=\w)(?P<verb> (?:is|be|ist|lautet|es|est|é|è|är|er|to|je|ni|là|adalah"
    rf"|равен|равно|هو|هي))) ?(?:{MINUS_WORD}) (?=[$€£]?\d)"
    r"|(?:\bnegative |(?<![\d ]) ?(?:[负負]|零下|マイナス|마이너스|ติดลบ|(?<=คือ)ลบ) ?)(?=[$\d])",
    re.IGNORECASE,
)
_SCALE_FIRST = re.compile(r"(?<!\d )\b(mia|elfu|laki|milioni|bilioni) (\d[\d.]*\d|\d)")  # Swahili
_NONE_LEFT = re.compile(
    r"\b(?:none|nothing|no)(?=(?: of)?(?: \w+)?(?: are| is| will be)? (?:left|remains?)\b)"
    r"|(?:(?<=\bhas )|(?<=\bhave )|(?<=\bpays )|(?<=\bowes ))(?:none|nothing)\b",
    re.IGNORECASE,
)

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_SIGNS = str.maketrans("−–－⁄／．٫٬％＝（）：＄￥\xa0\u202f\u2009\t", "---//..,%=():$¥    ")
_MARKUP = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"<<[^<>]*>>|~~[^~]*~~|</?\w+>|<\|\w+\|>|\*\*|__|`|(?<!\w)_|_(?!\w)", ""),
        (r"(?<!\S)\*(?=[$\w])([^*]+)(?<=\S)\*(?!\w)", r"\1"),
        (r"(?<=\d)\\[,!](?=\d)|\\!|\\left|\\right|\\displaystyle", ""),
        (r"\{([,.])\}", r"\1"),
        (r"\\(?:text\w*|math\w+|mbox|boxed|underline)\s*\{([^{}]*)\}", r"\1"),
        (r"\\(?:text\w*|math\w+|mbox|boxed|underline)\s*\{([^{}]*)\}", r"\1"),  # nested once
        (r"\\(?=[$%])", ""),
        (r"\\[ ,;:()\[\]]|\\q?quad|(?<=\d)~", " "),
    )
]
_ARITHMETIC = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=\d)(?=\\[dt]?frac)", " "),
        (
            r"\\[dt]?frac\s*(?:\{\s*(-?[\d,]+)\s*\}|(\d))\s*(?:\{\s*([\d,]+)\s*\}|(\d))",
            r"\1\2/\3\4",
        ),
        (r"\^\{?\\circ\}?", "°"),
        (r"\\times|\\cdot|·", "×"),
        (r"(?<=\d) *[×x*] *10 *(?:\^|\*\*) *[{(]? *([-+]?\d+) *[})]?", r"e\1"),
        (r"\b(\d*(?:[kcm]?m|ft|in|yd|mi|s|[a-z]{4,})) ?\^ ?\{?[23]\}?", r"\1"),  # square units
        (r"\\approx|≈", "="),
    )
]
# 3 400, 3'400 and 1,20,000
_GROUPED = re.compile(r"(?<![\d.,/])(?:\d{1,3}(?:[ '’]\d{3})+|\d\d?(?:,\d\d)+,\d{3})(?![\d/]|-\w)")
_WORD = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
)
_SPELLED = re.compile(
    rf"\b(?:{_WORD}|a(?= (?:hundred|thousand|million)))\b"
    rf"(?:[ -](?:{_WORD})\b| (?:hundred|thousand|million)\b(?:,?(?: and)? (?:{_WORD})\b)?)*",
    re.IGNORECASE,
)
# `one` is a pronoun too. It is a number where it opens the text or follows a verb such as `has`.
_BEFORE_ONE = re.compile(r"(?:^\W*|\b(?:is|are|has|have|needs?|takes?|only|just|or) )$")
_AFTER_PRONOUN = re.compile(r" (?:of|moment|more|way|that|who|can|must|might|should|would)\b")
_DECIMAL_COMMA_LANGUAGE = re.compile(
    r"\b(?:antwort|ist|sind|viele|insgesamt|millionen|milliarden|réponse|combien|donc|sont"
    r"|respuesta|cuánt[oa]s?|millones|resposta|quant[oaie]s?|milhões|risposta|milioni|antwoord"
    r"|jawabannya|berapa)\b|[а-я]{4}",
    re.IGNORECASE,
)
_HAN_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2}
_HAN_SCALES = {"十": 10, "百": 100, "千": 1000, "백": 100, "천": 1000}
_HAN_MYRIADS = dict.fromkeys("万萬만", 10**4) | dict.fromkeys("亿億억", 10**8)
# 千克 and 千米 are kilograms and kilometres, and 百分 is per cent.
_HAN_SCALE = "(?:[十万萬亿億만억천백]|百(?!分)|千(?![克米瓦卡]))"
_HAN_WITH_DIGITS = re.compile(rf"(?<![\d.,])(?:\d[\d,]{{0,20}}(?:\.\d{{1,9}})? ?{_HAN_SCALE}+)+\d*")
_HAN_SPELLED = re.compile(
    rf"(?!一[共起些样定般下])[零一二两三四五六七八九十](?:[零一二两三四五六七八九]|{_HAN_SCALE})*"
)


def without_markup(text: str) -> str:
    """The text without Markdown emphasis, tags, or LaTeX that only sets type."""
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    return re.sub(" +", " ", text).strip()


def with_plain_digits(text: str, language_sample: str = "") -> str:
    """The text with every number that has digits written as `1250.5`, `2 2/3` or `1.4e3`."""
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text.translate(_SIGNS))
    text = re.sub(r"(?<=\d)，(?=\d{3})", ",", text)
    text = re.sub("[¼-¾⅐-⅞]", lambda sign: " " + unicodedata.normalize("NFKD", sign[0]), text)
    text = re.sub("[⁰¹²³⁴-⁹⁻]+", lambda power: "^" + power[0].translate(_SUPERSCRIPTS), text)
    text = without_markup(re.sub(r"(?<=\d)\*\*(?=\d)", "^", text.replace("⁄", "/")))
    for pattern, replacement in _ARITHMETIC:
        text = pattern.sub(replacement, text)
    text = _GROUPED.sub(lambda number: re.sub(r"\D", "", number[0]), text)
    if _DECIMAL_COMMA_LANGUAGE.search(f"{text} {language_sample}"):
        text = re.sub(r"\d+(?:[.,]\d+)+", _from_decimal_comma, text)
    text = _SCALE_FIRST.sub(r"\2 \1", _HAN_WITH_DIGITS.sub(_from_han, text))
    return re.sub(" +", " ", text).strip()


def with_words_as_digits(text: str) -> str:
    """The text with `forty-two` and `十四` written in digits."""
    if not re.search(r"\d", text):
        text = _HAN_SPELLED.sub(_from_han, text)
    text = re.sub(r"(?i)\bhalf a dozen\b", "0.5 dozen", text)
    text = re.sub(r"(?i)^a dozen\b", "1 dozen", text)
    text = _NONE_LEFT.sub("0", _SPELLED.sub(_from_english, text))
    return _SIGN.sub(r"\g<verb> -", text).strip()


def scale_of(word: str) -> int:
    """The value of a scale word, such as 1000 for `thousand`."""
    return next(scale for scale, words in SCALES.items() if re.fullmatch(words, word, re.I))


def _from_english(found: re.Match[str]) -> str:
    before = found.string[max(0, found.start() - 12) : found.start()]
    after = found.string[found.end() : found.end() + 12]
    is_pronoun = not _BEFORE_ONE.search(before) or _AFTER_PRONOUN.match(after)
    is_adjective = re.search(r"\d $", before) or re.match("-[a-z]", after)  # 3 two-way radios
    if is_adjective or (found[0].lower() == "one" and is_pronoun):
        return found[0]
    # A closing scale word stays, since the question may ask for millions.
    words, _, scale = found[0].partition(" ")
    if scale in ("thousand", "million") and (count := whole_number(words)):
        return f"{count} {scale}"
    value = whole_number(found[0])
    return found[0] if value is None else str(value)


def _from_decimal_comma(found: re.Match[str]) -> str:
    number = found[0]
    if re.fullmatch(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?|\d+,(?:\d\d?|\d{4,})|0,\d+", number):
        return number.replace(".", "").replace(",", ".")
    if re.fullmatch(r"\d+,(?!\d00)\d{3}", number):
        return number.replace(",", " or ")  # 1,375 could be either, so it reads as a hedge
    return number


def _from_han(found: re.Match[str]) -> str:
    """`3万5千` as 35000. A form such as `3万5`, which is short for that, is left as it is."""
    if len(found[0]) > 40 or re.search(
        r"[百千万萬亿億][1-9一二三四五六七八九]$|[一二三四五六七八九两]{2}", found[0]
    ):
        return found[0]
    total = group = digits = Fraction(0)
    for part in re.findall(r"[\d.]+|\S", found[0].replace(",", "")):
        if part in _HAN_SCALES:
            group, digits = group + (digits or 1) * _HAN_SCALES[part], Fraction(0)
        elif part in _HAN_MYRIADS:
            scale = _HAN_MYRIADS[part]
            total = total + (group + digits) * scale if group + digits else total * scale
            group = digits = Fraction(0)
        else:
            digits = Fraction(_HAN_DIGITS.get(part, part))
    return str(total + group + digits)
