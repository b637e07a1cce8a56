"""Texts for the authorship tests: model-written paragraphs, and authors who are dice."""

import numpy as np

PARAGRAPHS = {
    "en": "The ferry left at 6.45, as it always did, and Dr. Hale wasn't on it. He had stayed "
    "behind to mend the pump... or so he told the others. By noon the tide had covered 3.5 miles "
    "of sand, and the café was shut. “Who would walk out in such weather?” asked his sister. "
    "Nobody answered her, for they were all thinking of the same thing.",
    "sk": "Keď sa ráno zobudila, vonku ešte pršalo a dedina spala. Starý mlynár, ktorého všetci "
    "volali Ing. Kováč, už čakal pri moste. Mal so sebou 2,5 kg múky, soľ, mäso atď. a nechcel "
    "povedať, kam ide. Dlho mlčal... Potom sa opýtal, či by mu mohla požičať koňa. Ľudia si "
    "neskôr šepkali, že to bolo 5. mája, ale nikto to nevedel určite.",
    "sl": "Ko se je zjutraj zbudila, je zunaj še deževalo in vas je spala. Stari mlinar, ki so mu "
    "vsi rekli dr. Kovač, je že čakal pri mostu. S seboj je imel 2,5 kg moke, sol, čebulo itd. in "
    "ni hotel povedati, kam gre. Dolgo je molčal... Potem je vprašal, ali bi mu lahko posodila "
    "konja. Nihče več ni videl ne njega ne voza, čeprav so iskali povsod.",
}
SMALL_WORDS = {
    "en": "the of and to upon while which but with that it was from they very",
    "sk": "a sa na že však keď ktorý ale už ešte aj som veľmi preto či",
}
OTHER_WORDS = {
    "en": "river miller lantern harvest bridge carried mended yellow orchard ferry winter saddle",
    "sk": "rieka mlynár lampáš žatva kôň niesol ďateľ žltý čerešňa kompa päta ľalia",
}


def invented_text(habit, seed, words=700, language="en"):
    """Random sentences. A habit from 0 to 4 favours three small words; None favours none."""
    vocabulary = f"{SMALL_WORDS[language]} {OTHER_WORDS[language]}".split()
    weights = np.ones(len(vocabulary))
    if habit is not None:
        weights[3 * habit : 3 * habit + 3] = 3
    random = np.random.RandomState(seed)
    drawn = random.choice(vocabulary, words, p=weights / weights.sum())
    ends = np.cumsum(random.randint(5, 20, words // 5))
    sentences = (" ".join(run) for run in np.split(drawn, ends[ends < words]))
    return " ".join(f"{sentence.capitalize()}." for sentence in sentences)
