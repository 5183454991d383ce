"""Times NLTK's ViterbiParser. Reads {grammar, sentences} as JSON, and writes what it found."""
import json
import sys
import time

import nltk

task = json.load(sys.stdin)
parser = nltk.ViterbiParser(nltk.PCFG.fromstring(task["grammar"]), max_time=None)
began = time.process_time()
best = [next(iter(parser.parse(words)), None) for words in task["sentences"]]
seconds = time.process_time() - began
probabilities = [tree.prob() if tree else 0 for tree in best]
json.dump({"version": nltk.__version__, "seconds": seconds, "best": probabilities}, sys.stdout)
