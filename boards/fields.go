package boards

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"boardshot/boards/internal/jsondoc"
)

// field stores one value as people write it, and returns its clean JSON.
type field func(gjson.Result) (string, *Error)

// readFields returns the members with known keys and their values in clean form, and all others untouched.
func readFields(written jsondoc.Object, lookUp func(key string) (string, field)) (jsondoc.Object, *Error) {
	members := make(jsondoc.Object, 0, len(written))
	known := make(jsondoc.Object, 0, 32)
	for _, member := range written {
		name, read := lookUp(member.Key)
		if read == nil || member.Value == "null" {
			members = append(members, jsondoc.Member{Key: name, Value: member.Value})
			continue
		}
		value, err := read(gjson.Parse(member.Value))
		if err != nil {
			return nil, &Error{Message: strconv.Quote(name) + " " + err.Message, Limit: err.Limit}
		}
		clean := jsondoc.Member{Key: name, Value: value}
		earlier := slices.IndexFunc(known, func(m jsondoc.Member) bool { return m.Key == name })
		switch {
		case earlier < 0:
			known, members = append(known, clean), append(members, clean)
		case known[earlier] != clean:
			return nil, invalid("%q is given twice, as %.40s and as %.40s; keep one", name, known[earlier].Value, value)
		}
	}
	return members, nil
}

func asWritten(value gjson.Result) (string, *Error) { return value.Raw, nil }

func words(into *string) field {
	return func(value gjson.Result) (string, *Error) {
		switch value.Type {
		case gjson.JSON:
			return "", invalid("must be a string, not %.40s", value.Raw)
		case gjson.String:
			*into = value.Str
		default:
			*into = value.Raw
		}
		return jsondoc.Quote(*into), nil
	}
}

// looseChoice takes any word, and the known ones in any letter case.
func looseChoice(into *string, known ...string) field {
	return func(value gjson.Result) (string, *Error) {
		if _, err := words(into)(value); err != nil {
			return "", err
		}
		if folded := strings.ToLower(strings.TrimSpace(*into)); slices.Contains(known, folded) {
			*into = folded
		}
		return jsondoc.Quote(*into), nil
	}
}

func choice(into *string, known ...string) field {
	return func(value gjson.Result) (string, *Error) {
		clean, err := looseChoice(into, known...)(value)
		if err != nil || *into != "" && !slices.Contains(known, *into) {
			return "", invalid("must be one of %s, not %.40s", strings.Join(known, ", "), value.Raw)
		}
		return clean, nil
	}
}

func flag(into *bool) field {
	return func(value gjson.Result) (string, *Error) {
		on, err := strconv.ParseBool(strings.ToLower(strings.TrimSpace(value.String())))
		if err != nil {
			return "", invalid("must be true or false, not %.40s", value.Raw)
		}
		*into = on
		return strconv.FormatBool(on), nil
	}
}

func names(into *[]string) field {
	return func(value gjson.Result) (string, *Error) {
		*into = []string{}
		for _, name := range value.Array() {
			if name.Type != gjson.String {
				return "", invalid(`must be a list of check names, such as ["overlap"], not %.40s`, value.Raw)
			}
			*into = append(*into, strings.ToLower(strings.TrimSpace(name.Str)))
		}
		clean, _ := jsondoc.Encode(*into) // strings always encode
		return clean, nil
	}
}

func anyNumber(into *float64) field {
	return func(value gjson.Result) (string, *Error) {
		digits := value.Raw
		if value.Type == gjson.String {
			digits = strings.TrimSpace(strings.TrimSuffix(strings.ToLower(strings.TrimSpace(value.Str)), "px"))
		}
		number, err := strconv.ParseFloat(digits, 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return "", invalid("must be a number such as 240 or 12.5, not %.40s", value.Raw)
		}
		*into = number
		clean, _ := jsondoc.Encode(number) // a finite number always encodes
		return clean, nil
	}
}

// checked reads a number, and then holds it to a rule.
func checked(into *float64, rule func(number float64) *Error) field {
	return func(value gjson.Result) (string, *Error) {
		clean, err := anyNumber(into)(value)
		if err != nil {
			return "", err
		}
		return clean, rule(*into)
	}
}

func withinReach(number float64) *Error {
	if math.Abs(number) > MaxCoordinate {
		return pastLimit("is %g, past the limit of ±1,000,000", number)
	}
	return nil
}

func coordinate(into *float64) field { return checked(into, withinReach) }

func size(into *float64) field {
	return checked(into, func(number float64) *Error {
		if number <= 0 {
			return invalid("must be greater than 0, not %g", number)
		}
		return withinReach(number)
	})
}

func between(into *float64, low, high float64) field {
	return checked(into, func(number float64) *Error {
		if number < low || number > high {
			return invalid("must be from %g to %g, not %g", low, high, number)
		}
		return nil
	})
}

func weight(into *float64) field {
	return func(value gjson.Result) (string, *Error) {
		switch strings.ToLower(strings.TrimSpace(value.Str)) {
		case "normal":
			value = gjson.Parse("400")
		case "bold":
			value = gjson.Parse("700")
		}
		return between(into, 1, 1000)(value)
	}
}
