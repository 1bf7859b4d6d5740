// One 64-bit lane of picnic_block_buffer.
module picnic_block_lane (
    input  logic        clk_i,
    input  logic        clear_i,
    input  logic        load_i,
    input  logic [63:0] lane_i,
    output logic [63:0] lane_o
);

  always_ff @(posedge clk_i) begin
    if (clear_i) lane_o <= '0;
    else if (load_i) lane_o <= lane_i;
  end

endmodule
