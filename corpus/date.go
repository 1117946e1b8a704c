package corpus

import (
	"net/mail"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	yearFirst = regexp.MustCompile(`^(?:民[國国])?(\d{3,4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?:\D|$)|^((?:19|20)\d\d)(\d\d)(\d\d)(?:\D|$|\d{4}$|\d{6}$)`)
	yearLast  = regexp.MustCompile(`^(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?:\D|$)`)
	timeOfDay = regexp.MustCompile(`,? \d\d?:\d\d.*`)
	// chinaTime is the zone of Beijing, Taipei and Hong Kong.
	chinaTime = time.FixedZone("", 8*60*60)
)

// ParseDate returns the day as YYYY-MM-DD, or "" if it is unknown or ambiguous, as 01/02/2024 is.
func ParseDate(s string) string {
	if s = strings.TrimSpace(normalize(s)); s == "" || len(s) > 100 {
		return ""
	}
	if m := yearFirst.FindStringSubmatch(s); m != nil {
		return day(number(m[1]+m[4]), number(m[2]+m[5]), number(m[3]+m[6]))
	}
	if m := yearLast.FindStringSubmatch(s); m != nil {
		a, b := number(m[1]), number(m[2])
		if a != b && max(a, b) <= 12 {
			return ""
		}
		return day(number(m[3]), min(a, b), max(a, b))
	}
	if n, err := strconv.ParseFloat(s, 64); err == nil {
		return dayNumbered(n)
	}
	if t, err := mail.ParseDate(s); err == nil {
		return t.Format(time.DateOnly)
	}
	s = timeOfDay.ReplaceAllString(s, "")
	for _, layout := range []string{"2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006", "2-Jan-2006", "2-Jan-06"} {
		if t, err := time.Parse(layout, s); err == nil {
			return t.Format(time.DateOnly)
		}
	}
	return ""
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func day(y, m, d int) string {
	if y < 200 {
		y += 1911 // Taiwan counts from the founding of the Republic.
	}
	t := time.Date(y, time.Month(m), d, 0, 0, 0, 0, time.UTC)
	if int(t.Month()) != m || t.Day() != d {
		return ""
	}
	return t.Format(time.DateOnly)
}

// dayNumbered reads a spreadsheet's day number, or Unix time in seconds or
// any finer unit. For the dates of news, the ranges do not overlap.
func dayNumbered(n float64) string {
	if 10_000 <= n && n < 80_000 {
		return time.Date(1899, 12, 30+int(n), 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	}
	return unixDate(n, chinaTime)
}

func unixDate(n float64, zone *time.Location) string {
	for unit := 1.0; unit <= 1e9; unit *= 1000 {
		if seconds := n / unit; 1e8 <= seconds && seconds < 5e9 {
			return time.Unix(int64(seconds), 0).In(zone).Format(time.DateOnly)
		}
	}
	return ""
}
