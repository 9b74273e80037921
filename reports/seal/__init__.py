"""The deployment's seal on a PDF: its key, signing, and checking. No Django."""

import warnings

from tco.words import say

# pyHanko imports cryptography's DSA, which we never use, and the warning would reach every command's user.
warnings.filterwarnings("ignore", message=say("DSA is deprecated"), module="pyhanko")
