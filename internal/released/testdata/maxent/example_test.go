package maxent_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/suoxie/suoxie/maxent"
)

func ExampleTrain() {
	const shore, lender = 0, 1 // the senses of "bank"
	var names maxent.Names
	river, loan := names.Add("river"), names.Add("loan")
	model, report, err := maxent.Train(context.Background(), []maxent.Event{
		{Features: []int32{river}, Class: shore, Weight: 9},
		{Features: []int32{river}, Class: lender},
		{Features: []int32{loan}, Class: lender, Weight: 4},
		{Features: []int32{loan}, Class: shore},
	}, 2, maxent.Options{Variance: math.Inf(1)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v %.2f\n", report.Converged, model.Probabilities([]int32{river}, nil))
	// Output: true [0.90 0.10]
}

func ExampleSelect() {
	var names maxent.Names
	the, loan := names.Add("the"), names.Add("loan")
	_, selection, err := maxent.Select(context.Background(), []maxent.Event{
		{Features: []int32{the}, Class: 0, Weight: 10},
		{Features: []int32{the, loan}, Class: 1, Weight: 10},
	}, 2, maxent.SelectOptions{MaxFeatures: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(names.Name(selection.Chosen[0].Feature))
	// Output: loan
}
