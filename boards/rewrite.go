package boards

import "boardshot/boards/internal/jsondoc"

// Rewrite returns a board file after "update" ops, with no other byte changed. Its error is an *Error.
func Rewrite(data []byte, ops []Op) ([]byte, error) {
	board, err := Parse(data)
	if err != nil {
		return nil, err
	}
	if _, err := board.Apply(ops); err != nil {
		return nil, err
	}
	edits := map[int]jsondoc.Object{}
	for i, op := range ops {
		if op.Op != "update" {
			return nil, invalid(`op %d: only "update" can be written into a file, not %q`, i+1, op.Op)
		}
		members, _ := changes(op.Set) // Apply has encoded them
		place := board.Place(op.ID)
		edits[place] = append(edits[place], members...)
	}
	var blank Element
	name := func(key string) (string, bool) {
		clean, read := blank.field(key)
		return clean, read != nil
	}
	rewritten, err := jsondoc.EditText(data, func(text string) string { return jsondoc.Splice(text, "elements", edits, name) })
	switch {
	case err != nil:
		return nil, invalid("%v", err)
	case len(rewritten) > MaxBytes:
		return nil, tooManyBytes()
	}
	return rewritten, nil
}
