package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie"
)

func version() string { return suoxie.Version() }

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "version",
		Short:             "Print the version",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "suoxie", version())
			return err
		},
	}
}
