// Running XORs: prefix i is the base and the words below i, for i from 0 to Count. Combinational.
//
// Totals go up a tree of six-way nodes and prefixes come down it: about 1.2 LUTs a bit. Count
// must be below 7776.
module pqc_xor_scan #(
    parameter int Count = 1,
    parameter int Width = 1
) (
    input  logic [          Width-1:0] base_i,
    input  logic [    Count*Width-1:0] words_i,
    output logic [(Count+1)*Width-1:0] prefixes_o
);

  localparam int Levels = Count < 6 ? 1 : Count < 36 ? 2 : Count < 216 ? 3 : Count < 1296 ? 4 : 5;

  for (genvar level = 0; level < Levels; level++) begin : g_level
    localparam int Nodes = pqc_pkg::ceil_div(Count + 1, 6 ** (level + 1));
    logic [6*Nodes*Width-1:0] words, prefixes;
    logic [Nodes*Width-1:0] totals, bases;

    // A level's last node may be part empty, and nothing needs the grand total.
    logic unused;
    assign unused = ^{prefixes, totals};

    if (level == 0) begin : g_leaves
      assign words = (6 * Nodes * Width)'(words_i);
    end else begin : g_inner
      assign words = (6 * Nodes * Width)'(g_level[level-1].totals);
    end
    if (level == Levels - 1) begin : g_root
      assign bases = base_i;
    end else begin : g_below
      assign bases = g_level[level+1].prefixes[Nodes*Width-1:0];
    end
    for (genvar node = 0; node < Nodes; node++) begin : g_node
      pqc_xor_scan_node #(.Width(Width)) u_node (
          .words_i   (words[6*node*Width+:6*Width]),
          .total_o   (totals[node*Width+:Width]),
          .base_i    (bases[node*Width+:Width]),
          .prefixes_o(prefixes[6*node*Width+:6*Width])
      );
    end
  end
  assign prefixes_o = g_level[0].prefixes[(Count+1)*Width-1:0];

endmodule
