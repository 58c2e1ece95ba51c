"""The bounded loop, its four tools and the models that drive them."""
