"""The learned half of the screen: what a ticket means."""

from worker.understanding.classifier.reading import Classifier, load_classifier

__all__ = ["Classifier", "load_classifier"]
