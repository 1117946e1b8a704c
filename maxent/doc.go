// Package maxent trains and applies conditional maximum-entropy models over
// sparse binary features. It knows no language.
//
// A model gives a context x the class y with probability
//
//	p(y|x) = exp(Σ w[f,y]) / Z(x)
//
// where the sum runs over the features f that x has. There is no built-in
// bias: give every event one common feature to get one.
//
// [Train] fits a weight for every feature and class by Improved Iterative
// Scaling (IIS) under a Gaussian prior. [Select] starts from no weights and adds
// one at a time, by its gain in likelihood. Both follow Berger, Della Pietra and
// Della Pietra, "A Maximum Entropy Approach to Natural Language Processing", and
// both give the same model whenever they get the same events in the same order.
package maxent
