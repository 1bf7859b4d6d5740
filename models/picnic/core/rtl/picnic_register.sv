// A register with an enable and no reset.
module picnic_register #(
    parameter int Width = 1
) (
    input  logic             clk_i,
    input  logic             load_i,
    input  logic [Width-1:0] data_i,
    output logic [Width-1:0] data_o
);

  always_ff @(posedge clk_i) if (load_i) data_o <= data_i;

endmodule
