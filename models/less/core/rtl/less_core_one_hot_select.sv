// The word whose flag is set, or zero. Combinational.
module less_core_one_hot_select #(
    parameter int Count = 2,
    parameter int Width = 1
) (
    input  logic [Count*Width-1:0] words_i,
    input  logic [      Count-1:0] flags_i,
    output logic [      Width-1:0] word_o
);

  function automatic logic [Width-1:0] merge(input logic [Count*Width-1:0] words,
                                             input logic [Count-1:0] flags);
    merge = '0;
    for (int index = 0; index < Count; index++) begin
      merge = merge | (words[index*Width+:Width] & {Width{flags[index]}});
    end
  endfunction

  assign word_o = merge(words_i, flags_i);

endmodule
