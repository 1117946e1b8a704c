package main

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/polish"
)

const scoresText = `NKJP, %d words
  %5.1f%%  whole tag, each lemma's commonest
  %5.1f%%  whole tag from gold tags, the paper's model
  %5.1f%%  whole tag from gold tags, the expander's model
  %5.1f%%  written word from raw text
NKJP's numbers, back from digits
  %5.1f%%  of %d numerals
  %5.1f%%  of %d forms of "jeden"
  %5.1f%%  of %d ordinals
PolEval 2022, %d rows
  %5.1f%%  inflected form
  %5.1f%%  base form
  %5.1f   score
  %5.1f   score when it always answers
  %5.1f%%  base form of the %d rows that it expands, %d of them no single letter
`

func newEvalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "eval DATA",
		Short:   "Score a model",
		Long:    "Eval scores a model on the test files in the folder DATA, which docs/polish.md describes.",
		Example: "  suoxie-pl eval data/polish",
		Args:    cobra.ExactArgs(1),
	}
	flags := addExpanderFlags(cmd)
	heldOut := cmd.Flags().Bool("held-out", false, "score on the training data that train --held-out left")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *heldOut && flags.model == "" {
			return fmt.Errorf("--held-out needs --model: the embedded model was trained on all the training data")
		}
		expander, err := flags.expander()
		if err != nil {
			return err
		}
		read := polish.ReadTest
		if *heldOut {
			read = polish.ReadTraining
		}
		data, err := readFolder(args[0], read)
		if err != nil {
			return err
		}
		if *heldOut {
			_, data = data.Split(heldOutShare)
		}
		s := expander.Evaluate(data)
		if flags.format == formatJSON {
			return failed(json.NewEncoder(cmd.OutOrStdout()).Encode(s))
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), scoresText,
			s.Cases, s.CommonestTag, s.PaperTag, s.Tag, s.Word,
			s.Numerals.Percent(), s.Numerals.Of, s.One.Percent(), s.One.Of, s.Ordinals.Percent(), s.Ordinals.Of,
			s.Questions, s.Inflected, s.Base, s.PolEval, s.Always, s.Written.Percent(), s.Written.Of, s.WrittenLonger.Of)
		return failed(err)
	}
	return cmd
}
