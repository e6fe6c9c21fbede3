package accuracy

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"path/filepath"
	"strings"

	"boardshot/boards"
	"boardshot/shots"
)

const (
	pairWidth, pairHeight, pairGap = 760, 440, 12
	pairsPerSheet                  = 4
)

// evidence writes what a person needs to see into a folder.
type evidence struct {
	folder string
	camera *shots.Camera
}

func (e evidence) picture(ctx context.Context, board *boards.Board, width, height int) ([]byte, error) {
	result, err := e.camera.Shoot(ctx, shots.Subject{Name: "oracle", Board: board}, shots.Request{Format: "png", MaxWidth: width, MaxHeight: height})
	if err != nil {
		return nil, err
	}
	return result.Image, nil
}

// explain writes a trial's board, its picture and what went wrong with it.
func (e evidence) explain(ctx context.Context, t trial) error {
	picture, err := e.picture(ctx, t.board, 1400, 1000)
	if err != nil {
		return err
	}
	board, err := json.Marshal(t.board)
	if err != nil {
		return err
	}
	name := filepath.Join(e.folder, fmt.Sprint("seed-", t.seed))
	return errors.Join(writeFile(name+".png", picture), writeFile(name+".json", board),
		writeFile(name+".txt", []byte(strings.Join(t.complaints, "\n")+"\n")))
}

// contactSheet has a row for each trial: its board on the left, and patched on the right.
func (e evidence) contactSheet(ctx context.Context, trials []trial) error {
	sheet := image.NewRGBA(image.Rect(0, 0, 2*(pairWidth+pairGap)+pairGap, len(trials)*(pairHeight+pairGap)+pairGap))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(color.Gray{Y: 120}), image.Point{}, draw.Src)
	name := "pairs"
	for row, t := range trials {
		name += fmt.Sprint("-", t.seed)
		for column, board := range []*boards.Board{t.board, t.patched} {
			data, err := e.picture(ctx, board, pairWidth, pairHeight)
			if err != nil {
				return err
			}
			picture, err := png.Decode(bytes.NewReader(data))
			if err != nil {
				return err
			}
			corner := image.Pt(pairGap+column*(pairWidth+pairGap), pairGap+row*(pairHeight+pairGap))
			draw.Draw(sheet, picture.Bounds().Add(corner), picture, image.Point{}, draw.Src)
		}
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, sheet); err != nil {
		return err
	}
	return writeFile(filepath.Join(e.folder, name+".png"), encoded.Bytes())
}
