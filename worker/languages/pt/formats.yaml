# The translations follow Brazilian usage.
locale: pt_BR
