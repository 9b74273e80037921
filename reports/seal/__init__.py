"""The deployment's seal on a PDF: its key, signing, and checking. No Django."""

import warnings

# pyHanko imports cryptography's DSA, which we never use, and the warning would reach every command's user.
warnings.filterwarnings("ignore", message="DSA is deprecated", module="pyhanko")
