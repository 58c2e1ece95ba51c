"""The learned half of the screen: what a ticket means."""

from worker.understanding.classifier.loading import Classifier, load_classifier

__all__ = ["Classifier", "load_classifier"]
