package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/polish"
)

func newTrainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train DATA --out DIR",
		Short: "Train a model",
		Long: `Train fits a model on the training files in the folder DATA, which docs/polish.md
describes, and writes it to DIR. It never opens the test files.`,
		Example: `  suoxie-pl train data/polish --out polish/model    # the embedded model
  suoxie-pl train data/polish --out polish/model --only forms,senses`,
		Args: cobra.ExactArgs(1),
	}
	out := cmd.Flags().String("out", "", "write the model to `DIR`")
	only := cmd.Flags().StringSlice("only", nil, "train just these `PARTS`: "+strings.Join(polish.Parts, ", "))
	heldOut := cmd.Flags().Bool("held-out", false, "leave a quarter of the data for eval --held-out")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *out == "" {
			return fmt.Errorf("name the model's folder with --out")
		}
		for _, part := range *only {
			if !slices.Contains(polish.Parts, part) {
				return fmt.Errorf("--only: no part %q among %s", part, strings.Join(polish.Parts, ", "))
			}
		}
		data, err := readFolder(args[0], polish.ReadTraining)
		if err != nil {
			return err
		}
		if *heldOut {
			data, _ = data.Split(heldOutShare)
		}
		return failed(polish.Train(cmd.Context(), data, *out, polish.TrainOptions{Only: *only, Log: cmd.ErrOrStderr()}))
	}
	return cmd
}
