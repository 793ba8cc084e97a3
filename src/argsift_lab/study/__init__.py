"""Private. The study of Feger et al. 2025: do classifiers learn arguments, or their corpus?"""
