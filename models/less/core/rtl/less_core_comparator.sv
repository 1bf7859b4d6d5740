// Compares two strings of entries, the lowest entry first. Combinational.
module less_core_comparator #(
    parameter int Count     = 1,
    parameter int EntryBits = 1
) (
    input  logic [Count*EntryBits-1:0] left_i,
    input  logic [Count*EntryBits-1:0] right_i,
    output logic                       greater_o,
    output logic                       less_o
);

  logic [Count-1:0] greater, less;

  for (genvar index = 0; index < Count; index++) begin : g_entry
    assign greater[Count-1-index] = left_i[index*EntryBits+:EntryBits] > right_i[index*EntryBits+:EntryBits];
    assign less[Count-1-index] = left_i[index*EntryBits+:EntryBits] < right_i[index*EntryBits+:EntryBits];
  end
  assign greater_o = greater > less;
  assign less_o = greater < less;

endmodule
