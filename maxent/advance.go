package maxent

// advance moves the weights by a × the IIS step + b × the last move, and reports
// whether the objective rose.
//
// IIS divides its step by the number of active features, so with a hundred of
// them it creeps. The stretch a and the momentum b make up for that. They are
// kept only if the objective rises; failing that the plain step is taken, which
// cannot lower it.
func (t *trainer) advance() bool {
	t.spreadSteps()
	if !t.opts.Plain {
		a, b := t.stretch()
		for range 6 {
			if t.moveIfBetter(a, b) {
				return true
			}
			a, b = a/2, b/2
		}
	}
	if t.moveIfBetter(1, 0) {
		return true
	}
	t.try(0, 0) // Only rounding is left. Restore the expectations.
	return false
}

// stretch returns the a and b that maximise the objective's quadratic approximation.
func (t *trainer) stretch() (a, b float64) {
	var ga, gb, haa, hab, hbb float64 // the gradient and the negated Hessian
	for i := range t.params {
		p := &t.params[i]
		ga += p.gradient * p.step
		gb += p.gradient * p.last
		haa += p.precision * p.step * p.step
		hab += p.precision * p.step * p.last
		hbb += p.precision * p.last * p.last
	}
	for e, mass := range t.mass {
		var sumA, sumB float64
		for class, expected := range t.expected {
			q, u, v := expected[e], t.byStep[class][e], t.byLast[class][e]
			sumA += q * u
			sumB += q * v
			haa += q * u * u
			hab += q * u * v
			hbb += q * v * v
		}
		haa -= sumA * sumA / mass
		hab -= sumA * sumB / mass
		hbb -= sumB * sumB / mass
	}
	if det := haa*hbb - hab*hab; det > 1e-9*haa*hbb {
		return (ga*hbb - gb*hab) / det, (gb*haa - ga*hab) / det
	}
	return ga / haa, 0
}

// try returns the objective after a move, and leaves that move's expectations in place.
func (t *trainer) try(a, b float64) float64 {
	objective := 0.0
	for i := range t.params {
		p := &t.params[i]
		w := p.weight + (a*p.step + b*p.last)
		objective -= p.precision * w * w / 2
	}
	p := make([]float64, t.classes)
	for e, mass := range t.mass {
		for class := range p {
			p[class] = t.scores[class][e] + (a*t.byStep[class][e] + b*t.byLast[class][e])
		}
		score := p[t.events[e].Class]
		objective += mass * (score - softmax(p))
		for class := range p {
			t.expected[class][e] = mass * p[class]
		}
	}
	return objective
}

func (t *trainer) moveIfBetter(a, b float64) bool {
	objective := t.try(a, b)
	if !(objective > t.objective) { // also refuses NaN
		return false
	}
	t.objective = objective
	for i := range t.params {
		p := &t.params[i]
		p.last = a*p.step + b*p.last
		p.weight += p.last
	}
	for class, scores := range t.scores {
		byStep, byLast := t.byStep[class], t.byLast[class]
		for e := range scores {
			byLast[e] = a*byStep[e] + b*byLast[e]
			scores[e] += byLast[e]
		}
	}
	return true
}
