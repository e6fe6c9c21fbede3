package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"boardshot/boards/geom"
	"boardshot/shots"
)

type shotCommand struct {
	File      string    `arg:"" help:"A board file, an HTML file or a URL; - is standard input."`
	Output    string    `short:"o" required:"" placeholder:"PICTURE" help:"Where to write the picture: a .jpg or .png file."`
	Focus     []string  `sep:"none" placeholder:"ID" help:"Frame this element. Repeatable."`
	Region    []float64 `placeholder:"X,Y,W,H" help:"Frame this part of the board."`
	MaxWidth  int       `placeholder:"PX" help:"The picture's greatest width."`
	MaxHeight int       `placeholder:"PX" help:"The picture's greatest height."`
	Marks     bool      `help:"Draw a numbered outline on each finding."`
	CloseUps  int       `placeholder:"N" help:"Also write close-ups of the first N findings, up to 3, as PICTURE-1 and so on."`
	JSON      bool      `name:"json" help:"Print the report as JSON."`
	studioFlags
	pageFlags
}

func (*shotCommand) Help() string { return verdictHelp }

func (c *shotCommand) Run() error {
	request, err := c.request()
	if err != nil {
		return badInput(err)
	}
	studio, err := c.newStudio(0)
	if err != nil {
		return err
	}
	defer studio.close()
	studio.pages = c.pageFlags
	ctx, stop := untilStopped()
	defer stop()

	report, err := c.shoot(ctx, studio, request)
	if ctx.Err() != nil {
		return exitWith(exitInterrupted)
	}
	code, err := printOutcome(subjectOf(c.File).name(), report, err, c.JSON)
	if err != nil {
		return badInput(fmt.Errorf("cannot print the report: %w", err))
	}
	if report != nil && !c.JSON {
		c.printPictures(report)
	}
	return exitWith(code)
}

func (c *shotCommand) request() (shots.Request, error) {
	request := shots.Request{Focus: c.Focus, MaxWidth: c.MaxWidth, MaxHeight: c.MaxHeight, Marks: c.Marks, CloseUps: c.CloseUps}
	switch strings.ToLower(filepath.Ext(c.Output)) {
	case ".jpg", ".jpeg":
		request.Format = "jpeg"
	case ".png":
		request.Format = "png"
	default:
		return request, fmt.Errorf("--output must end in .jpg or .png, which %q does not", c.Output)
	}
	switch len(c.Region) {
	case 0:
	case 4:
		request.Region = &geom.Rect{X: c.Region[0], Y: c.Region[1], Width: c.Region[2], Height: c.Region[3]}
	default:
		return request, errors.New("--region takes four numbers: X,Y,WIDTH,HEIGHT")
	}
	return request, nil
}

func (c *shotCommand) shoot(ctx context.Context, studio *studio, request shots.Request) (*shots.Report, error) {
	result, err := subjectOf(c.File).shoot(ctx, studio, request)
	if err != nil {
		return nil, err
	}
	err = os.WriteFile(c.Output, result.Image, 0o666)
	for i := 0; err == nil && i < len(result.CloseUps); i++ {
		err = os.WriteFile(c.closeUpPath(i), result.CloseUps[i], 0o666)
	}
	if err != nil {
		return nil, badInput(fmt.Errorf("cannot write the picture: %w", err))
	}
	return result.Report, nil
}

func (c *shotCommand) closeUpPath(index int) string {
	extension := filepath.Ext(c.Output)
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(c.Output, extension), index+1, extension)
}

func (c *shotCommand) printPictures(report *shots.Report) {
	fmt.Printf("Wrote %s (%d × %d).\n", c.Output, report.Shot.Width, report.Shot.Height)
	for _, finding := range report.Findings {
		if finding.Mark > 0 {
			fmt.Printf("  mark %d  %s\n", finding.Mark, printable(finding.ID))
		}
	}
	for i, closeUp := range report.Shot.CloseUps {
		fmt.Printf("Wrote %s (%d × %d), a close-up of %s.\n", c.closeUpPath(i), closeUp.Width, closeUp.Height, printable(closeUp.Finding))
	}
	if report.Shot.TooLarge {
		fmt.Println("The board is too large to read in one picture. Worth a shot:")
	}
	for _, region := range report.Shot.Regions {
		fmt.Printf("  --region=%.0f,%.0f,%.0f,%.0f\n", region.X, region.Y, region.Width, region.Height)
	}
}
