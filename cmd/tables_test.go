package cmd

import (
	"strings"
	"testing"
)

func TestTablesCSVHasOtherNamesLast(t *testing.T) {
	const want = "table,build,header,commands,named,extent,tallies,evidence,command,message,channel,sender," +
		"offset,field,type,meaning,kind,layout,group,bit,list,place,hex,part,aliases,alias"
	if got, _, _ := strings.Cut(succeed(t, "tables", "-b", "4.20", "-o", "csv"), "\n"); got != want {
		t.Errorf("the header is %s", got)
	}
}
