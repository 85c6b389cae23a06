"""Documents as bags of words, and the multinomial and Bernoulli models of them."""
