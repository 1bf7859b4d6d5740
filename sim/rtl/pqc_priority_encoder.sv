// The index of the lowest set flag, by a binary tree. Combinational.
module pqc_priority_encoder #(
    parameter  int Count     = 2,
    localparam int IndexBits = pqc_pkg::index_bits(Count)
) (
    input  logic [    Count-1:0] flags_i,
    output logic                 any_o,
    output logic [IndexBits-1:0] index_o  // undefined unless any_o
);

  localparam int Leaves = 1 << IndexBits;

  // Each level merges pairs of nodes in place, so node 0 ends as the root.
  logic [Leaves-1:0] any;
  logic [Leaves*IndexBits-1:0] index;

  always_comb begin
    any = Leaves'(flags_i);
    for (int leaf = 0; leaf < Leaves; leaf++) index[leaf*IndexBits+:IndexBits] = IndexBits'(leaf);
    for (int nodes = Leaves / 2; nodes > 0; nodes = nodes / 2) begin
      for (int node = 0; node < nodes; node++) begin
        index[node*IndexBits+:IndexBits] =
            any[2*node] ? index[2*node*IndexBits+:IndexBits] : index[(2*node+1)*IndexBits+:IndexBits];
        any[node] = any[2*node] | any[2*node+1];
      end
    end
  end

  assign any_o   = any[0];
  assign index_o = index[0+:IndexBits];

endmodule
