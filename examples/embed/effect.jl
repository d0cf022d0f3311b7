# The effect of audio.c. Edit this while it plays: change the drive, take `const` away from it, or
# read past the end of the samples.
const drive = 2f0

function effect!(address, count)
    samples = unsafe_wrap(Array, address, count)
    for i in eachindex(samples)
        samples[i] = tanh(drive * samples[i]) / 2
    end
end
